data: ../shared/data # holds corpora/ and videos/; see docs/models.md

models:
  starter:
    clips: [wlasl, include50] # for the embedder, the labeller and the text head
    recordings: [slides] # for the labeller and the text head: the embedder never sees these classes
  starter-open:
    clips: [include50]
    recordings: [slides]

# Encoders to compare on the starter's data. The steps give each about three minutes of one core.
trials:
  temporal:
    network: {encoder: {kind: temporal, dimensions: 192, phases: 3, lead_first: true, flat: true}}
    training: {max_steps: 640, batch: 128}
  stgcn:
    network: {encoder: {kind: stgcn, channels: [32, 32, 64, 64, 128, 128], kernel: 5}}
    training: {max_steps: 480, batch: 32}
  msg3d:
    network: {encoder: {kind: msg3d, channels: [24, 48, 96], scales: 3, windows: [3]}}
    training: {max_steps: 260, batch: 32}

held_out: {wlasl: 100, include50: 13} # classes that settings are chosen on
invented: {classes: 600, takes: 4, recordings: 800}

groups: [group-a, group-b, group-c] # of slides, each held out once
