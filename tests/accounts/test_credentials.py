"""Which usernames and emails are allowed, and which count as one."""

# ruff: noqa: RUF001 (characters that look like others are the subject)

import asyncio
import unicodedata
from itertools import combinations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sqlalchemy import MetaData

from battleship_app.accounts.credentials import BadForm, checked_email, checked_username, login_key
from battleship_app.accounts.passwords import hashed
from battleship_app.core.caller import Caller
from battleship_app.core.database.database import Database
from battleship_app.core.name_keys import compared_as, look_alike, searched_as
from battleship_app.core.settings import read_settings
from battleship_app.core.tokens import token_hash
from battleship_app.migrations.migrate import migrate, prepare_storage
from tests.drivers.accounts import PASSWORD
from tests.drivers.services import Services
from tests.drivers.social_feed import feed_of

HERE = "address"
ALI_REZA = "علی\u200cرضا"

REAL_NAMES = {
    "Persian": [ALI_REZA, "محمد\u200cرضا", "حسن\u200cزاده", "سارا ۱۳۷۰"],
    "Arabic": ["محمد", "مُحَمَّد", "عبد الله", "أحمد 99", "99 أحمد", "نور٢٠٠٠", "Ali علي"],
    "Urdu": ["عائشہ خان"],
    "Hebrew": ["דוד", "דָּוִד", "דן 7", "7דן", "שרה לוי", "ג׳ורג׳", "ג'וני", "בן־גוריון", "כ״ץ"],
    "Sinhala": ["ශ්\u200dරියානි", "චන්ද්\u200dරිකා", "සූර්ය"],
    "Malayalam": ["മോഹന്\u200dലാല്\u200d", "മോഹൻലാൽ", "രാജ്\u200cകുമാർ"],
    "Bengali": ["র\u200d্যাচেল", "সৌম্য"],
    "Hindi": ["प्रिया", "लक्ष्मी शर्मा", "ज़ोया", "श्रीकृष्\u200dण"],
    "Other Indic": ["முருகன்", "శ్రీనివాస్\u200c", "ಲಕ್ಷ್ಮಿ", "ਗੁਰਪ੍ਰੀਤ", "હાર્દિક"],
    "Thai, Lao, Khmer, Burmese": ["สมชาย", "น้ำฝน", "ຄຳແພງ", "សុផល", "အောင်ဆန်း"],
    "Tibetan": ["བསྟན་འཛིན་", "སྒྲོལ་མ"],
    "Mongolian": ["ᠨᠠᠷ\u180eᠠ", "ᠪᠠᠲ\u180bᠤ", "Өлзий"],
    "Chinese": ["李明", "王小明", "买买提·艾力", "𠮷田"],
    "Japanese": [
        "佐々木",
        "さくら",
        "ジョン・スミス",
        "ユーリ",
        "葛\U000e0100城",
        "ﾀﾛｳ",
        "山田 太郎",
    ],
    "Korean": ["김민수", "이서연", "민수ㅋㅋ"],
    "Turkish": ["İpek", "Işık", "Çağrı", "Gökçe"],
    "Vietnamese": ["Nguyễn Thị Ánh", "Đức", "Dực", "Hà", "Hạ"],
    "Greek": ["Γιώργος", "Άννα", "ΝΙΚΟΣ"],
    "Cyrillic": ["Анна", "Сергей", "Ёжик", "Марʼяна", "Дар'я", "Ђорђе", "Вера", "Иван99"],
    "Caucasus, Africa": ["Արամ", "ნინო", "አበበ፡ቢቂላ", "ⵎⴰⵙⵉⵏ", "Ọláyínká", "Nǃxau"],
    "Americas, Pacific": ["ᏣᎳᎩ", "ᐃᓄᒃ", "Kaʻiulani"],
    "Latin": ["O’Brien", "D'Arcy", "Jean-Luc", "J. R. Smith", "Gal·la", "Strauß", "x_æ-12"],
    "Close but distinct": [
        *("Ann", "Änn", "Anna", "Ali", "All", "Marn", "Mam", "Amie", "Arnie", "Ian", "Lan"),
        *("Søren", "Soren", "Łukasz", "Lukasz", "Ann Lee", "AnnLee", "Vera", "Yoú", "Guest 3"),
    ],
}
NAMES = [name for names in REAL_NAMES.values() for name in names]


@pytest.mark.parametrize("script", REAL_NAMES)
def test_a_real_name_is_kept_as_it_is_written(script):
    for name in REAL_NAMES[script]:
        assert checked_username(name)["username"] == unicodedata.normalize("NFC", name)


def test_no_real_name_takes_another():
    assert [pair for pair in combinations(NAMES, 2) if look_alike(*pair)] == []


@pytest.mark.parametrize(
    ("name", "twin"),
    [
        ("Ann", "Ann\u034f"),
        ("Ann", "Ann \u3164"),
        ("Ann", "\u0410nn"),
        ("Ann", "\u0391\u039d\u039d"),
        ("Ann", "𝐀𝐧𝐧"),
        ("Alice", "\u0410LICE"),
        ("Bill", "BiII"),
        ("Bill", "Bi11"),
        ("Bob", "B0b"),
        ("Carl", "\u03f9arl"),
        ("Ali", "Ali\u0307"),
        ("Coco", "Сосо"),
        ("Zoë", "Zoё"),
        ("O'Brien", "OʼBrien"),
        (ALI_REZA, "عليرضا"),
        (ALI_REZA, "علی\u200c\u200cرضا"),
        ("น้ำ", "น้้ำ"),
        ("葛城", "葛\U000e0100城"),
        ("カロ", "力口"),
        ("Ali علي", "علي Ali"),
        ("Dan דן 7", "Dan 7 דן"),
    ],
)
def test_twins_look_alike(name, twin):
    assert look_alike(name, twin)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("\u3164\u3164", "2 to 20"),
        ("\u115f\u1160", "2 to 20"),
        ("\uffa0 \u034f\ufe0f", "2 to 20"),
        ("A\u034f", "2 to 20"),
        ("Ann\u034f", r"hidden character U\+034F"),
        ("Ann\u3164Lee", r"hidden character U\+3164"),
        ("An\u200cn", r"hidden character U\+200C"),
        ("Ann\ufe0f", r"hidden character U\+FE0F"),
        ("\u200cعلی", r"hidden character U\+200C"),
        ("مـحمد", "cannot have “ـ”"),
        ("An\u20ddn", "cannot have"),
        ("Ann/Bo", "cannot have “/”"),
        ("Ann™", "cannot have “™”"),
        ("'·'", "letters and digits"),
        ("Y\u043eu", "taken"),
        ("Y0U", "taken"),
        ("GU\u0415ST 2", "taken"),
        ("Former pIayer", "taken"),
        ("FORMER PL\u0391YER", "taken"),
    ],
)
def test_a_bad_name_is_refused_with_its_cause(name, cause):
    with pytest.raises(BadForm, match=cause):
        checked_username(name)


@given(st.text(st.characters(categories=["L", "M", "N", "Cf", "Zs"]), min_size=2, max_size=4))
def test_a_name_that_is_allowed_is_found_as_typed_and_allowed_again(typed):
    try:
        columns = checked_username(typed)
    except BadForm:
        return

    assert compared_as(typed) == columns["username_key"]
    assert checked_username(columns["username"]) == columns


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("isik", "Işık"),
        ("ipek", "İpek"),
        ("duc", "Đức"),
        ("lukasz", "Łukasz"),
        ("o'b", "O’Brien"),
        ("عليرضا", ALI_REZA),
        ("葛城", "葛\U000e0100城"),
    ],
)
def test_a_search_needs_no_special_keyboard(typed, name):
    assert searched_as(typed) in checked_username(name)["search_key"]


@pytest.mark.parametrize(
    ("email", "cause"),
    [
        ("=?utf-8?q?other?=@example.org", "cannot have a part like"),
        ("=?utf-8?q??=@example.org", "cannot have a part like"),
        ("a.=?utf-8?b?eA==?=.b@example.org", "cannot have a part like"),
        ("ann\u034f@example.org", "invisible"),
        (" ", r"^Enter an email address\.$"),
    ],
)
def test_a_bad_email_is_refused_with_its_cause(email, cause):
    with pytest.raises(BadForm, match=cause):
        checked_email(email)


def test_a_domain_is_one_in_either_form():
    assert checked_email("jo@xn--bcher-kva.example.org") == checked_email("jo@BÜCHER.example.org")


async def test_a_twin_is_refused_to_a_new_account_a_new_name_and_the_host(services, sign_up):
    _, bo = await sign_up("Alice"), await sign_up("Bo")

    for twin in ("AIice", "\u0410LICE"):
        for asking in (
            services.accounts.register(twin, "twin@example.org", PASSWORD, HERE),
            services.profiles.change_username(bo.client_token, twin),
            services.moderation.rename("Bo", twin),
        ):
            with pytest.raises(BadForm, match=r"taken.*looks the same"):
                await asking


async def test_of_twins_who_register_at_once_one_gets_the_name(services):
    asking = (
        services.accounts.register(name, f"{n}@example.org", PASSWORD, HERE)
        for n, name in enumerate(["Bill", "BiII", "Bi11", "\u0412ill"])
    )

    answers = await asyncio.gather(*asking, return_exceptions=True)

    assert sorted(type(answer).__name__ for answer in answers) == ["BadForm"] * 3 + ["str"]


@pytest.mark.parametrize(("name", "typed"), [(ALI_REZA, "علیرضا"), ("O’Brien", "o'brien")])
async def test_a_name_is_found_from_another_keyboard(services, name, typed):
    await services.accounts.register(name, "one@example.org", PASSWORD, HERE)

    assert await services.accounts.log_in(typed, PASSWORD, HERE)
    page = await services.standings.player_page(Caller("guest", "tab"), typed, 1)
    assert page.profile.username == name


OLDER_NAMES = ["Ann", "A\u034fnn", "\u0410nn", "\u3164\u3164", "Y\u043eu", "مـحمد", "Işık"]


@pytest.fixture
async def upgraded(request, tmp_path, dialect, clock, process_pool):
    """Services on a database whose accounts were made before names were compared by their look."""
    url = f"sqlite:///{tmp_path / 'old.sqlite3'}"
    if dialect == "postgresql":
        url = request.getfixturevalue("postgres").new_database()
    migrate(url, "0009")
    older, old, password_hash = Database(url), MetaData(), await hashed(PASSWORD)
    with older.writer.begin() as db:
        old.reflect(db)
        for number, name in enumerate(OLDER_NAMES):
            key, email = unicodedata.normalize("NFKC", name).casefold(), f"{number}@example.org"
            db.execute(old.tables["person"].insert(), {"id": email, "created_at": clock.now()})
            db.execute(
                old.tables["account"].insert(),
                {"username": name, "username_key": key, "search_key": key, "banned": False}
                | dict.fromkeys(["person_id", "email", "email_key"], email)
                | {"password_hash": password_hash, "created_at": clock.now()},
            )
    older.close()
    settings = read_settings({"BATTLESHIP_DATA_DIR": str(tmp_path), "BATTLESHIP_DATABASE_URL": url})
    prepare_storage(settings)
    database = Database(url)
    yield Services(settings, database, clock, Random(1), process_pool)
    database.close()


async def session_of(services, name):
    return token_hash(await services.accounts.log_in(name, PASSWORD, HERE))


async def test_older_twins_and_odd_names_each_keep_their_own_account(upgraded, tmp_path):
    for number, name in enumerate(OLDER_NAMES):
        account = await upgraded.sessions.account(await session_of(upgraded, name))
        page = await upgraded.standings.player_page(Caller("guest", "tab"), name, 1)
        await upgraded.reset_mail.ask(account.email, "https://example.org")
        await upgraded.reset_mail.send_due()
        await upgraded.moderation.rename(name, f"Renamed {number}")

        assert account.person_id == page.profile.account_id == f"{number}@example.org"
        assert (
            await upgraded.sessions.account(await session_of(upgraded, f"Renamed {number}"))
        ).email == account.email
    assert len(list(tmp_path.glob("outbox/*.eml"))) == len(OLDER_NAMES)


async def test_older_names_are_guarded_and_searched_like_new_ones(upgraded):
    ann, twin = await session_of(upgraded, "Ann"), await session_of(upgraded, "A\u034fnn")
    seeker = Caller("browser", "tab", "", "4@example.org", "seeker")

    await upgraded.profiles.change_username(ann, "ANN")

    with pytest.raises(BadForm, match="taken"):
        await upgraded.profiles.change_username(twin, "\u0391nn")
    with pytest.raises(BadForm, match="taken"):
        await upgraded.accounts.register("Işik", "new@example.org", PASSWORD, HERE)
    for typed, names in ("ann", {"ANN", "A\u034fnn"}), ("isik", {"Işık"}), ("\u3164", set()):
        found = (await feed_of(upgraded, seeker, search=typed)).found
        assert {each.username for each in found} == names


@pytest.mark.parametrize(
    "typed", ["o\u2019neil@example.org", "\uff4f'\uff4eeil\uff20example\uff0eorg"]
)
def test_an_email_is_one_address_whatever_the_keyboard_made_of_it(typed):
    assert checked_email(typed) == checked_email("o'neil@example.org")
    assert login_key(typed) == {"email_key": "o'neil@example.org"}
