"""One game of each kind in WebKit and in Firefox, through WebDriver, with real clicks on what is drawn."""

import json
import os
import random
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common.exceptions import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    NoSuchElementException,
    StaleElementReferenceException,
)
from selenium.webdriver.common.by import By

from tests.lan.network import Network
from tests.needs import needs_program
from tests.web.novice import pick
from tests.web.phone import FAULTS_AT_REST, PATIENCE_S

pytestmark = [pytest.mark.slow, pytest.mark.timeout(900)]

NOT_YET = (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    NoSuchElementException,
    StaleElementReferenceException,
)
NOTE_ERRORS = """window.errors = [];
addEventListener("error", (event) => errors.push(event.message));
addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));"""
READ_THE_PAGE = """
const unready = document.querySelector(".throttle .back, [data-unseen]");
const yours = document.querySelector(".game.yours") && !unready;
const actions = [...document.querySelectorAll("[data-action]")].map((element) => ({
  id: element.dataset.action,
  enabled: element.getAttribute("aria-disabled") === "false",
  selected: element.getAttribute("aria-pressed") === "true",
  primary: element.matches(".primary"),
}));
const prompt = document.querySelector(".prompt")?.textContent;
const verdict = document.querySelector("[data-section=fairness]:not([data-tone=quiet])");
return { result: verdict?.dataset.tone,
  playing: yours ? { question: 0, scene: { actions, prompt } } : null };"""


def webkit(host, _folder):
    driver, xvfb = needs_program("WebKitWebDriver"), needs_program("Xvfb")
    screen = host.start([xvfb, "-displayfd", "1", "-screen", "0", "900x1000x24"], stdout=subprocess.PIPE)
    env = os.environ | {
        "DISPLAY": f":{int(screen.stdout.readline())}",
        "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
    }
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(driver, env=env))


def firefox(_host, folder):
    options = webdriver.FirefoxOptions()
    options.binary_location = os.path.realpath(needs_program("firefox-esr", "firefox"))
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(str(folder / "geckodriver")))


@pytest.fixture
def drivers(request, tmp_path):
    """A folder with geckodriver if it is needed. Debian has none, so it may come from conda-forge."""
    if request.getfixturevalue("launch") is not firefox:
        return tmp_path
    if found := shutil.which("geckodriver"):
        return Path(found).parent
    create = [needs_program("micromamba"), "create", "--yes", "--quiet", "--prefix", tmp_path / "gecko"]
    subprocess.run([*create, "-c", "conda-forge", "geckodriver"], check=True)
    return tmp_path / "gecko" / "bin"


def until(attempt):
    give_up_s = time.monotonic() + PATIENCE_S
    while time.monotonic() < give_up_s:
        with suppress(*NOT_YET):
            if (value := attempt()) is not False:
                return value
        time.sleep(0.05)
    raise TimeoutError(attempt)


def click(browser, label):
    until(lambda: browser.find_element(By.XPATH, f"//button[not(@data-unseen)][.='{label}']").click())


def play_to_the_end(browser):
    """Returns the tone of the verdict, and the layout's faults at the first turn."""
    dice, faults = random.Random(1), None

    def read():
        page = browser.execute_script(READ_THE_PAGE)
        return page if page["result"] or page["playing"] else False

    while not (page := until(read))["result"]:
        if faults is None:
            faults = browser.execute_script(f"return ({FAULTS_AT_REST})()")
        with suppress(*NOT_YET):
            browser.find_element(By.CSS_SELECTOR, f'[data-action="{pick(page, dice)}"]').click()
            time.sleep(0.05)
    return page["result"], faults


@pytest.mark.parametrize("launch", [webkit, firefox])
def test_each_game_is_played_to_a_fair_result(launch, drivers, tmp_path):
    with Network(2) as lan:
        command = [sys.executable, Path(__file__).with_name("brisk.py"), "host", "--no-seat", "--json"]
        options = ["--name", "Laptop", "--bots", "3", "--level", "medium", "--timer", "0"]
        with (events := tmp_path / "events").open("wb") as out:
            lan[1].start([*command, *options], stdout=out)
        url = json.loads(until(lambda: "\n" in (text := events.read_text()) and text.splitlines()[0]))["url"]
        with lan[2].inside(), launch(lan[2], drivers) as browser:
            browser.set_window_size(500, 900)
            browser.get(url)
            browser.execute_script(NOTE_ERRORS)
            until(lambda: browser.find_element(By.NAME, "player").send_keys("Ann"))
            click(browser, "Take a seat")
            for game in ("Cart race", "Throttle", "Paradox"):
                choose(browser, game)
                click(browser, "Start")
                click(browser, "Ready")
                assert play_to_the_end(browser) == ("good", []), game
                click(browser, "Play on")
            assert until(
                lambda: browser.find_element(By.CSS_SELECTOR, ".lobby [data-section=scores] tbody").text
            )
            assert browser.execute_script("return errors") == []


def choose(browser, game):
    box = (By.XPATH, f"//*[@aria-label='Games']/button[not(@data-unseen)][bdi='{game}']")
    until(lambda: browser.find_element(*box).click())
    agreed = (By.CSS_SELECTOR, "[data-row=game]")
    until(lambda: browser.find_element(*agreed).get_attribute("textContent") == game)
