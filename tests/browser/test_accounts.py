from playwright.sync_api import expect

from tests.drivers.accounts import PASSWORD, mailed_link, new_name, register


def test_registering_keeps_the_input_the_local_games_and_the_destination(visitor):
    visitor.game("A1").page.close()
    tab, name = visitor.tab().lobby("?rules=classic"), new_name("Zoë")
    tab.pick("Stranger").button("Play online").click()
    tab.button("Create account").click()

    tab.fill(Username=name, Email="zoe at home", Password=PASSWORD).button("Create account").click()

    email = tab.page.get_by_label("Email")
    expect(email).to_be_focused()
    expect(email).to_have_accessible_description("An email address must have an @-sign.")
    expect(email).to_have_attribute("aria-invalid", "true")
    expect(tab.page.get_by_label("Password")).to_have_attribute("aria-invalid", "false")
    expect(tab.page.get_by_label("Password")).to_have_value(PASSWORD)

    tab.fill(Email=f"{name}@example.org").page.keyboard.press("Enter")

    tab.expect("queue")
    expect(tab.screen).to_contain_text("Classic")
    tab.page.go_back()
    tab.expect("lobby")  # and not the queue again, by way of the log-in page
    expect(tab.button(name)).to_be_visible()
    expect(tab.button("Resume")).to_have_count(1)
    assert PASSWORD not in "".join(tab.sent)


def test_a_form_is_busy_while_it_is_sent_and_clears_the_errors_of_the_others(new_visitor, server):
    tab, held = new_visitor().sign_in().tab(f"{server.url}/profile"), []
    tab.button("Delete account").click()
    expect(tab.alert).to_have_count(1)
    tab.page.route("**/account/username", lambda route: held.append(route))
    busy = tab.page.locator('form[aria-busy="true"]')

    with tab.page.expect_request("**/account/username"):
        tab.fill(Username="x").button("Change username").click()

    expect(busy).to_contain_text("Change username")
    expect(tab.alert).to_have_count(0)
    held[0].continue_()
    expect(tab.page.get_by_label("Username")).to_be_focused()
    expect(tab.alert).to_have_count(1)
    expect(busy).to_have_count(0)


def test_logging_in_and_out_reaches_the_browsers_other_tabs(visitor, server):
    account, other = register(server), visitor.tab().lobby()
    tab = visitor.tab(f"{server.url}/profile")
    tab.fill(Email=account.username.upper(), Password="not the one").button("Log in").click()
    expect(tab.alert).to_contain_text("does not go with")

    tab.fill(Password=PASSWORD).button("Log in").click()

    expect(tab.page.get_by_role("heading", level=1)).to_have_text(account.username)
    other.button("Log out").click()
    expect(tab.page.get_by_label("Password", exact=True)).to_be_visible()
    expect(other.button("Log in")).to_be_visible()


def test_a_forgotten_password_is_reset_by_a_link_that_works_once(new_visitor, server):
    phone = new_visitor().sign_in()
    on_the_phone = phone.tab().lobby()
    tab = new_visitor().tab(f"{server.url}/login")
    tab.button("Forgot password?").click()
    expect(tab.page.get_by_text("This site sends no mail")).to_be_visible()
    tab.fill(Email=phone.account.email).button("Send reset link").click()
    expect(tab.page.get_by_text("the host now has your link")).to_be_visible()
    link = mailed_link(server, phone.account.email)

    tab.page.goto(link)
    tab.fill(New_password="another long one").button("Set password").click()

    expect(tab.button(phone.account.username)).to_be_visible()
    expect(on_the_phone.button("Log in")).to_be_visible()
    tab.page.goto(link)
    expect(tab.alert).to_contain_text("expired or has been used")


def test_the_profile_changes_name_email_and_password_and_deletes(new_visitor, server):
    visitor, name = new_visitor().sign_in(), new_name("Anne")
    elsewhere = new_visitor().sign_in(visitor.account).tab().lobby()
    tab = visitor.tab(f"{server.url}/profile")

    def submit(action, **fields):
        form = tab.page.locator("form").filter(has=tab.button(action))
        for label, text in fields.items():
            form.get_by_label(label.replace("_", " ")).fill(text)
        tab.button(action).click()

    submit("Change username", Username=name)
    expect(tab.status).to_contain_text("username has been changed")
    expect(elsewhere.button(name)).to_be_visible()
    submit("Change email", Email=f"{name}@example.org", Current_password=PASSWORD)
    expect(tab.status).to_contain_text("email has been changed")
    submit("Change password", Current_password=PASSWORD, New_password="another long one")
    expect(tab.status).to_contain_text("password has been changed")
    expect(elsewhere.button("Log in")).to_be_visible()
    submit("Delete account", Current_password=PASSWORD)
    tab.confirm("Delete account")
    expect(tab.alert).to_have_text("That is not your current password.")
    expect(tab.status).to_have_count(0)
    submit("Delete account", Current_password="another long one")
    tab.confirm("Cancel")
    assert server.sql("SELECT username FROM account WHERE username = ?", name) == [(name,)]

    submit("Delete account", Current_password="another long one")
    tab.confirm("Delete account")

    expect(tab.page.get_by_text("Your account has been deleted.")).to_be_visible()
    expect(tab.button("Log in")).to_be_visible()
    assert server.sql("SELECT * FROM account WHERE username = ?", name) == []
