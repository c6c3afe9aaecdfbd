"""The demo's signs. They are invented: only the glosses' names are Greek Sign Language."""

from gesture2vec.corpora.demo.signs import Sign

# As in a real language, many differ from a neighbour in one feature alone.
GLOSSES = {
    "ΓΕΙΑ": Sign("flat", "forehead", "outward"),
    "ΞΕΡΩ": Sign("two", "forehead", "outward"),
    "ΕΓΩ(1)": Sign("point", "chest", "back", "inward", "back", size="small"),
    "ΘΕΛΩ": Sign("flat", "chest", "down", "inward", "back"),
    "ΠΑΡΑΚΑΛΩ": Sign("flat", "chest", "circle", "inward", "back", size="small"),
    "ΠΟΝΟΣ": Sign("claw", "belly", "circle", "inward", "back", size="small"),
    "ΝΑΙ": Sign("fist", "shoulder", turn="nod", repetitions=2),
    "ΟΧΙ": Sign("point", "shoulder", turn="wave", repetitions=2),
    "ΠΟΤΕ": Sign("victory", "shoulder", turn="wave", repetitions=2),
    "ΚΑΛΟ": Sign("ring", "front", "down"),
    "ΕΝΤΑΞΕΙ": Sign("ring", "front", "outward"),
    "ΝΕΡΟ": Sign("three", "chin", "forward", palm="inward", size="small", repetitions=2),
    "ΓΑΛΑ": Sign("claw", "front", palm="inward", end_shape="fist", repetitions=2),
    "ΤΡΩΩ": Sign("beak", "chin", "up", palm="back", size="small", repetitions=2),
    "ΚΑΦΕΣ": Sign("pinch", "chin", "up", palm="inward", size="small"),
    "ΚΙΝΗΤΟ": Sign("phone", "ear", palm="inward"),
    "ΑΚΟΥΩ": Sign("cup", "ear"),
    "ΑΥΡΙΟ": Sign("corner", "cheek", "arc"),
    "ΜΕΤΑ": Sign("point", "front", "arc"),
    "ΠΡΙΝ": Sign("flat", "shoulder", "back", palm="back"),
    "ΠΡΩΙ": Sign("round", "side", "up", end_shape="open"),
    "ΟΝΟΜΑ": Sign("two", "far shoulder", "outward", "inward", "back"),
    "ΓΙΑΤΡΟΣ(2)": Sign("hook", "far shoulder", "down", palm="back", size="small"),
    "ΣΠΙΤΙ": Sign("flat", "chin", "falling", palm="inward", hands="mirrored"),
    "ΒΙΒΛΙΟ": Sign("flat", "chest", palm="inward", hands="mirrored", turn="twist"),
    "ΧΑΡΤΙ": Sign("corner", "front", "down", hands="mirrored"),
    "ΤΕΛΟΣ": Sign("open", "front", "down", hands="mirrored", end_shape="fist"),
    "ΔΡΟΜΟΣ": Sign("flat", "front", "zigzag", palm="inward", hands="parallel"),
    "ΔΟΥΛΕΙΑ": Sign("fist", "chest", "down", "inward", "back", "alternating", repetitions=2),
    "ΤΑΞΙΔΙ": Sign("love", "shoulder", "rising"),
    "ΣΦΡΑΓΙΔΑ": Sign("fist", "chest", "down", "inward", "back", "supported"),
    "ΒΟΗΘΕΙΑ": Sign("thumb", "chest", "up", "inward", "back", "supported"),
}

# Accents, Latin look-alikes, stray blanks and broken brackets, as annotators type them.
MISSPELLINGS = {
    "ΕΓΩ(1)": ("ΕΓΩ(1", "ΕΓΩ(10", "ΕΓΩ91)"),
    "ΓΙΑΤΡΟΣ(2)": ("ΓΙΑΤΡΟΣ (2)", "ΓΙΑΤΡΟΣ(20"),
    "ΝΑΙ": ("NAI",),
    "ΟΧΙ": ("OXI", "ΌΧΙ"),
    "ΜΕΤΑ": ("META",),
    "ΚΙΝΗΤΟ": ("KINHTO",),
    "ΒΟΗΘΕΙΑ": ("ΒΟΗΘEIA",),
    "ΕΝΤΑΞΕΙ": (" ΕΝΤΑΞΕΙ", "ΕΝΤΆΞΕΙ"),
    "ΧΑΡΤΙ": ("ΧΑΡΤΙ ",),
}

UNSEEN = {
    "wave": Sign("open", "shoulder", turn="wave", repetitions=3),
    "swipe left": Sign("flat", "front", "inward", size="large"),
    "swipe right": Sign("flat", "front", "inward", hands="left", size="large"),
    "stop": Sign("open", "shoulder", hold=0.5),
    "thumbs up": Sign("thumb", "front", fingers="inward", palm="back", hold=0.5),
    "peace": Sign("victory", "shoulder", hold=0.5),
    "circle": Sign("point", "shoulder", "circle", size="large"),
    "grab": Sign("open", "shoulder", end_shape="fist", hold=0.3),
    "come here": Sign("flat", "front", palm="back", end_shape="bent", repetitions=3),
    "zoom in": Sign("pinch", "chest", "outward", hands="mirrored", end_shape="corner", hold=0.2),
    "clap": Sign("flat", "chest", "inward", palm="inward", hands="mirrored", repetitions=3),
    "raise": Sign("flat", "front", "up", "forward", "up", "mirrored", size="large", hold=0.2),
    "roll": Sign("fist", "chest", "wheel", "inward", "back", "alternating", repetitions=2),
}

# What people do between gestures without meaning anything.
FIDGETS = (
    Sign("relaxed", "ear", "down", palm="inward", size="small"),
    Sign("relaxed", "chin", palm="back", hands="left"),
    Sign("relaxed", "belly", "down", "inward", "back", size="small"),
)
