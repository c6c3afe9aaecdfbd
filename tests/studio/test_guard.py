import socket

import pytest
from starlette.websockets import WebSocketDisconnect

from gesture2vec.errors import InputError
from gesture2vec.recognition.gesture_set import GestureSet
from gesture2vec.studio.server import serve

FOREIGN = [
    {"origin": "https://site.example"},
    {"origin": "null"},
    {"origin": "http://127.0.0.1:3000"},
    {"origin": "http://127.0.0.1:8765.site.example"},
    {"host": "site.example:8765"},
    {"host": "site.example:8765", "origin": "http://site.example:8765"},
    {"host": "localhost.site.example"},
]


@pytest.mark.parametrize("headers", FOREIGN, ids=str)
def test_another_site_can_neither_read_nor_change_anything(client, path, headers):
    change = {"action": "remove", "label": "wave"}
    assert client.get("/", headers=headers).status_code == 403
    assert client.post("/edit", json=change, headers=headers).status_code == 403
    for route in ("/events", "/gestures", "/camera"):
        with pytest.raises(WebSocketDisconnect), client.websocket_connect(route, headers=headers):
            pass
    assert "wave" in GestureSet.load(path)


@pytest.mark.parametrize("host", ["127.0.0.1:8765", "localhost:9000"])
def test_the_own_page_is_answered_and_may_not_be_framed_or_embedded(client, host):
    response = client.get("/", headers={"host": host, "origin": f"http://{host}"})
    assert "Gesture2Vec" in response.text
    assert "frame-ancestors 'none'" in response.headers["content-security-policy"]
    assert response.headers["cross-origin-resource-policy"] == "same-origin"


def test_a_port_in_use_is_refused_with_the_remedy(path):
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(InputError, match="--port"):
        serve(path, port=taken.getsockname()[1], open_browser=False)
