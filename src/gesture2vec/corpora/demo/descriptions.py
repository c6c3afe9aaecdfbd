"""A sign in words, from the same data that moves the signer."""

from gesture2vec.corpora.demo.signs import Sign

# Each entry has a short wording and a plainer, longer one.
SHAPE_WORDS = {
    "open": ("an open hand", "all five fingers spread"),
    "flat": ("a flat hand", "the fingers straight and together"),
    "relaxed": ("a relaxed hand", "the fingers loose"),
    "four": ("four raised fingers", "four fingers spread and the thumb tucked in"),
    "fist": ("a fist", "all fingers closed"),
    "thumb": ("a fist with the thumb out", "only the thumb extended"),
    "point": ("a pointing finger", "only the index finger extended"),
    "hook": ("a hooked finger", "the index finger crooked"),
    "little": ("a raised pinky", "only the little finger extended"),
    "two": ("two joined fingers", "the index and middle fingers extended together"),
    "victory": ("a V shape", "the index and middle fingers spread apart"),
    "three": ("three raised fingers", "the index, middle and ring fingers extended"),
    "tripod": ("a thumb and two fingers", "the thumb, index and middle fingers extended"),
    "corner": ("an L shape", "the thumb and index finger extended"),
    "horns": ("a horns shape", "the index and little fingers extended"),
    "phone": ("a Y shape", "the thumb and little finger extended"),
    "love": ("a horns shape with the thumb out", "the thumb, index and little fingers extended"),
    "ring": ("an OK shape", "the thumb and index finger in a ring and the others extended"),
    "pinch": ("a pinch", "the thumb and index finger pressed together"),
    "round": ("an O shape", "all fingers curved to meet the thumb"),
    "cup": ("a cupped hand", "the fingers curved into a C"),
    "claw": ("a claw", "the fingers spread and crooked"),
    "bent": ("a bent hand", "the straight fingers folded at the knuckles"),
    "beak": ("a beak shape", "all fingertips bunched on the thumb"),
}
PLACE_WORDS = {
    "forehead": ("at the forehead", "high up by the brow"),
    "ear": ("at the ear", "beside the head"),
    "cheek": ("at the cheek", "next to the face"),
    "chin": ("at the chin", "just below the mouth"),
    "shoulder": ("at shoulder height", "raised beside the shoulder"),
    "far shoulder": ("at the opposite shoulder", "across the body"),
    "chest": ("at the chest", "close to the middle of the chest"),
    "front": ("in front of the body", "out in front at chest height"),
    "side": ("at the side", "out to the side of the body"),
    "belly": ("at the belly", "low down by the waist"),
}
PATH_WORDS = {
    "up": ("moving up", "rising"),
    "down": ("moving down", "dropping"),
    "left": ("moving to the left", "sweeping from right to left"),
    "right": ("moving to the right", "sweeping from left to right"),
    "together": ("moving together", "approaching each other"),
    "apart": ("moving apart", "separating to the sides"),
    "forward": ("moving forward", "pushing away from the body"),
    "back": ("moving back", "pulling towards the body"),
    "rising": ("moving diagonally up", "rising up and outwards"),
    "falling": ("moving diagonally down", "sloping down and outwards"),
    "arc": ("moving in an arc", "hopping outwards over a curve"),
    "circle": ("drawing a circle", "going round in an upright loop"),
    "wheel": ("rolling forward in circles", "going round like a wheel"),
    "stir": ("drawing a level circle", "going round as if stirring"),
    "zigzag": ("drawing a zigzag", "snaking downwards from side to side"),
}
TURN_WORDS = {
    "wave": ("waving", "rocking from side to side"),
    "twist": ("twisting", "turning over at the wrist"),
    "nod": ("nodding", "bending up and down at the wrist"),
}
HANDS_WORDS = {
    "right": ("the right hand", "one hand"),
    "left": ("the left hand", "one hand"),
    "mirrored": ("both hands", "two hands symmetrically"),
    "alternating": ("both hands in turn", "two hands alternately"),
    "parallel": ("both hands side by side", "two hands in parallel"),
    "supported": ("the right hand over the flat left palm", "one hand above the other"),
}
FACING = {"inward": "sideways", "outward": "outwards", "back": "the body"}
TIMES = {1: "", 2: " twice"}


def describe(sign: Sign) -> list[str]:
    """Three descriptions in different words. Left and right are the signer's own."""
    shape, fingers = SHAPE_WORDS[sign.shape]
    place, whereabouts = PLACE_WORDS[sign.place]
    hands, how_many = HANDS_WORDS[sign.hands]
    palm = f"the palm facing {FACING.get(sign.palm, sign.palm)}"
    return [
        f"A person makes {shape} with {hands} {place}, {palm}, {_action(sign, 0)}.",
        f"Someone uses {how_many}, with {fingers}, {whereabouts}, {_action(sign, 1)}.",
        f"{shape[0].upper()}{shape[1:]} {place}, {_action(sign, 1)}, made with {hands}.",
    ]


def _action(sign: Sign, wording: int) -> str:
    if sign.is_pose:
        return ("held still", "staying motionless")[wording]
    actions = []
    if sign.path != "still":
        actions.append(PATH_WORDS[_heading(sign)][wording])
    if sign.turn != "none":
        actions.append(TURN_WORDS[sign.turn][wording])
    if sign.end_shape:
        actions.append(
            ("changing to ", "ending with ")[wording] + SHAPE_WORDS[sign.end_shape][wording]
        )
    return " and ".join(actions) + TIMES.get(sign.repetitions, " several times")


def _heading(sign: Sign) -> str:
    """The path, with `inward` and `outward` in everyday words."""
    if sign.path not in ("inward", "outward"):
        return sign.path
    inward = sign.path == "inward"
    if sign.hands == "mirrored":
        return "together" if inward else "apart"
    return "left" if inward != (sign.hands == "left") else "right"
