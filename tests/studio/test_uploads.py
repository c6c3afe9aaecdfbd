import json
import tempfile
from dataclasses import asdict

from pympi import Eaf

from gesture2vec.corpora.demo.takes import take
from gesture2vec.corpora.demo.write import write_take
from gesture2vec.formats.read import read


def upload(client, content, name):
    response = client.post("/video", params={"name": name}, content=content)
    return [json.loads(line) for line in response.text.splitlines()]


def test_a_video_gives_the_librarys_events_and_is_not_kept(client, enrolled, tmp_path, monkeypatch):
    video, scratch = tmp_path / "talk.mp4", tmp_path / "scratch"
    write_take(video, take("talk", 1, [0.5, "wave", 0.6, "wave", 0.3]))
    scratch.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    reports = upload(client, video.read_bytes(), "../talk.mp4")
    assert not list(scratch.iterdir())
    events = [event for report in reports for event in report["events"]]
    assert [event["label"] for event in events] == ["wave"] * 2
    assert events == [asdict(event) for event in enrolled.recognize(read(video))]
    (tmp_path / "talk.eaf").write_text(reports[-1]["files"]["eaf"], encoding="utf-8")
    document = Eaf(tmp_path / "talk.eaf")
    assert [a[2] for a in document.get_annotation_data_for_tier("gestures")] == ["wave"] * 2
    assert document.get_linked_files()[0]["RELATIVE_MEDIA_URL"] == "./talk.mp4"


def test_a_file_that_is_no_video_is_refused_by_its_name(client):
    (report,) = upload(client, b"Dear diary", "σημειώσεις.mp4")
    assert report["problem"].startswith("σημειώσεις.mp4: not a readable video")


def test_an_upload_past_the_limit_is_refused_whether_or_not_it_says_its_size(client, monkeypatch):
    monkeypatch.setattr("gesture2vec.studio.uploads.MAX_VIDEO_BYTES", 2**20)
    for content in (bytes(2**20 + 1), iter([bytes(2**20), b"0"])):
        assert "limit of 1 MB" in client.post("/video", content=content).text
