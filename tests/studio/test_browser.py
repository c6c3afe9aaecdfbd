"""The page in real Chromium. Nothing waits for a set time, so a slow machine only takes longer."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect

from bench.browser import CHROMIUM, chromium, studio, write_camera
from gesture2vec.corpora.demo.takes import take
from gesture2vec.corpora.demo.write import write_take
from gesture2vec.recognition.gesture_set import GestureSet

pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="needs Chromium or Chrome on the PATH")

PATIENCE_MS = 90_000
MARKUP = "<img src=x onerror=alert(1)>"
SLIDES = Path(__file__).parents[2] / "examples" / "turn_slides.py"
KEYBOARD_STAND_IN = """
class Key:
    left, right = "left", "right"

class Controller:
    def tap(self, key):
        print(key, flush=True)
"""


@pytest.fixture(scope="module")
def camera(tmp_path_factory):
    path = tmp_path_factory.mktemp("camera") / "camera.mjpeg"
    write_camera(path, [0.1], height=360)
    return path


@pytest.fixture(scope="module")
def browser(camera):
    expect.set_options(timeout=PATIENCE_MS)
    with chromium(camera) as browser:
        yield browser


@pytest.fixture
def context(browser):
    """A profile in which a script error, a dialog or a request to elsewhere fails the test."""
    faults, requests = [], []
    with browser.new_context(permissions=["camera"], reduced_motion="reduce") as context:
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("dialog", lambda dialog: faults.append(dialog.message) or dialog.dismiss())
        context.on("request", lambda request: requests.append(request.url))
        yield context
    assert faults == []
    assert all(re.match(r"(blob:)?http://127\.0\.0\.1:|data:", url) for url in requests)


def visit(context, address):
    page = context.new_page()
    page.goto(address)
    expect(page.locator("#saved")).to_contain_text("saved to mine.g2v")
    return page


def expect_gestures(page, labels):
    names = page.locator(".gesture .label")
    expect(names).to_have_count(len(labels))
    assert [name.input_value() for name in names.all()] == labels


@contextmanager
def slides_program(folder, port):
    (folder / "pynput").mkdir()
    (folder / "pynput" / "keyboard.py").write_text(KEYBOARD_STAND_IN)
    command, environment = [sys.executable, SLIDES, port], os.environ | {"PYTHONPATH": str(folder)}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as program:
        try:
            assert program.stdout.readline().startswith("Listening")
            yield program
        finally:
            program.kill()


def test_two_gestures_are_recorded_recognised_and_kept(context, camera, tmp_path):
    path = tmp_path / "set" / "mine.g2v"
    with studio(path) as (address, server):
        port = address.rpartition(":")[2]
        page = visit(context, address)
        # Slow signs, because a busy machine tracks few frames of a real swipe.
        for label, sign in {"swipe left": "wave", MARKUP: "peace"}.items():
            write_camera(camera, [0.7, sign, 0.7], height=360)
            page.select_option("#take-count", "2")
            page.get_by_label("Gesture name").fill(label)
            page.keyboard.press("Enter")
            expect(page.locator("#toast")).to_contain_text(f"Saved 2 examples of “{label}”")
            page.get_by_role("button", name="Turn camera off").click()

        write_camera(camera, [0.7, "peace", 1.0, "wave", 0.7], height=360)
        page.reload()
        with slides_program(tmp_path, port) as program:
            page.get_by_role("button", name="Turn camera on").click()
            rows = page.locator("#live-events li")
            for label in (MARKUP, "swipe left"):
                expect(rows.locator("b").get_by_text(label, exact=True).first).to_be_attached()
            assert program.stdout.readline() == "right\n"
        expect(page.locator("#rate")).to_have_text(re.compile(r"\d+ fps · \d+ ms"))
        assert page.locator("img[src=x]").count() == 0

        page.get_by_role("button", name="Turn camera off").click()
        page.get_by_role("button", name="False activation").first.click()
        expect(page.locator("#counter-examples .example")).to_have_count(1)
        page.reload()
        expect_gestures(page, ["swipe left", MARKUP])
        server.kill()
        expect(page.locator("#saved")).to_contain_text("not running")
    with studio(path, port):
        expect(page.locator("#saved")).to_contain_text("saved to")
        expect(page.locator("#gestures .example")).to_have_count(4)
    assert [file.name for file in path.parent.iterdir() if file.stat().st_size] == ["mine.g2v"]


def test_a_second_tab_follows_a_deletion_and_its_undo_by_keyboard(context, path):
    with studio(path) as (address, _):
        other, page = visit(context, address), visit(context, address)
        page.get_by_label("Delete this example of “wave”").first.press("Enter")
        expect(other.locator("#gestures .example")).to_have_count(3)
        expect(page.get_by_role("button", name="Undo")).to_be_focused()
        page.keyboard.press("Enter")
        expect(other.locator("#gestures .example")).to_have_count(4)
    assert len(GestureSet.load(path).examples("wave")) == 2


def test_a_video_shows_its_events_to_play_and_download_in_a_narrow_window(context, path, tmp_path):
    write_take(tmp_path / "talk.webm", take("talk", 1, [0.8, "wave", 0.6]))
    with studio(path) as (address, _):
        page = visit(context, address)
        page.set_viewport_size({"width": 340, "height": 700})
        page.set_input_files("#video-file", tmp_path / "talk.webm")
        with page.expect_download() as download:
            page.get_by_role("link", name="WebVTT").click()
        assert download.value.suggested_filename == "talk.vtt"
        assert re.fullmatch(r"WEBVTT\n\n\S+ --> \S+\nwave\n", download.value.path().read_text())
        page.get_by_role("button", name="Play: wave").click()
        assert page.locator("#player").evaluate("player => player.currentTime") > 0.5
        assert page.evaluate("document.documentElement.scrollWidth") == 340


def test_a_refused_camera_says_what_to_do(context, path):
    context.clear_permissions()
    context.grant_permissions([])
    with studio(path) as (address, _):
        page = visit(context, address)
        page.get_by_role("button", name="Turn camera on").click()
        expect(page.locator("#camera-help")).to_contain_text("Allow the camera")
