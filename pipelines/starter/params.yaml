data: ../shared/data # holds corpora/ and videos/; see docs/models.md

models:
  starter:
    clips: [wlasl, include50] # for the embedder, the labeller and the text head
    recordings: [slides] # for the labeller and the text head: the embedder never sees these classes
  starter-open:
    clips: [include50]
    recordings: [slides]

held_out: {wlasl: 200, include50: 13} # classes that settings are chosen on
invented: {classes: 600, takes: 4, recordings: 800}

groups: [group-a, group-b, group-c] # of slides, each held out once
