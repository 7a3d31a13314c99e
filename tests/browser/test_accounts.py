from playwright.sync_api import expect

from tests.drivers.accounts import PASSWORD, mailed_link, new_name, register


def test_registering_keeps_what_was_typed_the_local_games_and_the_way(visitor):
    visitor.game("A1").page.close()
    table, name = visitor.tab().lobby("?rules=classic"), new_name("Zoë")
    table.button("Play online").click()
    table.button("Create account").click()

    table.fill(Username=name, Email="zoe at home", Password=PASSWORD).button(
        "Create account"
    ).click()

    email = table.page.get_by_label("Email")
    expect(email).to_be_focused()
    expect(email).to_have_accessible_description("An email address must have an @-sign.")
    expect(table.page.get_by_label("Password")).to_have_value(PASSWORD)

    table.fill(Email=f"{name}@example.org").page.keyboard.press("Enter")

    table.expect("queue")
    expect(table.screen).to_contain_text("Classic")
    table.page.go_back()
    table.expect("lobby")  # and not the queue again, by way of the log-in page
    expect(table.button(name)).to_be_visible()
    expect(table.button("Resume")).to_have_count(1)
    assert PASSWORD not in "".join(table.sent)


def test_logging_in_and_out_reaches_the_browsers_other_tabs(visitor, server):
    account, other = register(server), visitor.tab().lobby()
    table = visitor.tab(f"{server.url}/profile")
    table.fill(Email=account.username.upper(), Password="not the one").button("Log in").click()
    expect(table.alert).to_contain_text("does not go with")

    table.fill(Password=PASSWORD).button("Log in").click()

    expect(table.page.get_by_role("heading", level=1)).to_have_text(account.username)
    other.button("Log out").click()
    expect(table.page.get_by_label("Password", exact=True)).to_be_visible()
    expect(other.button("Log in")).to_be_visible()


def test_a_forgotten_password_is_set_anew_by_a_link_that_works_once(new_visitor, server):
    phone = new_visitor().sign_in()
    on_the_phone = phone.tab().lobby()
    table = new_visitor().tab(f"{server.url}/login")
    table.button("Forgot password?").click()
    expect(table.button("Send reset link")).to_be_visible()
    table.fill(Email=phone.account.email).button("Send reset link").click()
    expect(table.page.get_by_text("a link is on its way")).to_be_visible()
    link = mailed_link(server, phone.account.email)

    table.page.goto(link)
    table.fill(New_password="another long one").button("Set password").click()

    expect(table.button(phone.account.username)).to_be_visible()
    expect(on_the_phone.button("Log in")).to_be_visible()
    table.page.goto(link)
    expect(table.alert).to_contain_text("expired or has been used")


def test_the_profile_changes_name_email_and_password_and_deletes(new_visitor, server):
    visitor, name = new_visitor().sign_in(), new_name("Anne")
    elsewhere = new_visitor().sign_in(visitor.account).tab().lobby()
    table = visitor.tab(f"{server.url}/profile")

    def submit(action, **fields):
        form = table.page.locator("form").filter(has=table.button(action))
        for label, text in fields.items():
            form.get_by_label(label.replace("_", " ")).fill(text)
        table.button(action).click()

    submit("Change username", Username=name)
    expect(table.status).to_contain_text("username has been changed")
    expect(elsewhere.button(name)).to_be_visible()
    submit("Change email", Email=f"{name}@example.org", Current_password=PASSWORD)
    expect(table.status).to_contain_text("email has been changed")
    submit("Change password", Current_password=PASSWORD, New_password="another long one")
    expect(table.status).to_contain_text("password has been changed")
    expect(elsewhere.button("Log in")).to_be_visible()
    submit("Delete account", Current_password=PASSWORD)
    expect(table.alert).to_have_text("That is not your current password.")

    submit("Delete account", Current_password="another long one")

    expect(table.button("Log in")).to_be_visible()
    assert server.sql("SELECT * FROM account WHERE username = ?", name) == []
