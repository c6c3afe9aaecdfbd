"""Turn slides with the gestures `swipe left` and `swipe right`, while the studio's camera is on.

pip install pynput
python examples/turn_slides.py [PORT]
"""

import json
import sys

from pynput.keyboard import Controller, Key
from websockets.sync.client import connect

KEYS = {"swipe left": Key.right, "swipe right": Key.left}

port = sys.argv[1] if len(sys.argv) > 1 else 8765
keyboard = Controller()
with connect(f"ws://127.0.0.1:{port}/events", proxy=None) as studio:
    print("Listening. Bring your slides to the front.", flush=True)
    for message in studio:
        if key := KEYS.get(json.loads(message)["label"]):
            keyboard.tap(key)
