"""The main journey, which every browser must pass. It uses only the methods that all drivers have."""


def build_diabolist(driver):
    driver.open_page("build/").fill_fields({"Name": "Odo Crowe"}).click_button("Change class")
    driver.run_script("() => document.querySelector('dialog [data-class=diabolist]').focus()")
    driver.press_keys("", "Enter").click_button("Roll attributes")
    driver.fill_fields({"Dexterity": 10, "Health": 12, "Vitality die": 3})
    driver.click_button("Next: choices", "Dagger", "Sling", "Club", "Dart")
    driver.click_button("Bluff", "Raise Bluff +1", "Forgery", "Raise Forgery +1")
    driver.click_button("Haggle", "Tempt", "Raise Tempt +1", "Gossip", "Flirt").expect_verdict("incomplete")
    driver.run_script("() => [...document.querySelectorAll('.slot input[name=name]')].at(-1).focus()")
    driver.press_keys("Ride Goats", "Enter").click_button("Raise Ride Goats +1", "Raise Ride Goats +2")
    driver.expect_verdict("legal").click_button("Next: spend points")
    driver.press_keys("/stealth", "Enter").expect_text("5 points to spend").expect_verdict("legal")


def play_scene(driver):
    driver.follow_link("Play").fill_fields({"Amount of damage or healing": 4}).click_button("Damage")
    driver.expect_text("11 of 15").click_button("Dexterity 10").fill_fields({"Real dice": "1 2 3"})
    driver.click_button("Use my dice").expect_text("Success")
    driver.open_page("honour/").fill_fields({"Spirit": 9, "Side": "corruption", "Bonus": 2})
    driver.click_button("Log the deed").fill_fields({"Real dice (optional)": "20 6"}).click_button("Roll")
    driver.expect_text("Corruption 10 (1 add)").reload_page().expect_text("Corruption 10 (1 add)")
    driver.open_page("play/").expect_text("11 of 15", "Success")


def run_main_journey(driver):
    build_diabolist(driver)
    play_scene(driver)
