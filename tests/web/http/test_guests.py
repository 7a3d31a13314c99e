import httpx

from battleship_app.core.tokens import is_token, new_token
from battleship_app.web.http.guests import GUEST_COOKIE


def visit(server, **headers):
    return httpx.get(server.url, headers=headers, trust_env=False)


def test_each_visit_renews_the_cookie_for_400_days(server):
    key = new_token()

    answer = visit(server, cookie=f"{GUEST_COOKIE}={key}")

    assert answer.headers["set-cookie"] == (
        f"{GUEST_COOKIE}={key}; Max-Age=34560000; Path=/; SameSite=Lax; HttpOnly"
    )
    assert "private" in answer.headers["cache-control"]


def test_a_cookie_that_could_be_guessed_is_replaced(server):
    assert is_token(visit(server, cookie=f"{GUEST_COOKIE}=1").cookies[GUEST_COOKIE])


def test_a_frame_on_another_site_cannot_replace_the_cookie(server):
    answer = visit(server, **{"sec-fetch-site": "cross-site", "sec-fetch-dest": "iframe"})

    assert "set-cookie" not in answer.headers
