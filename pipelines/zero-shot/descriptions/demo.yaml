# The demo's unseen gestures as a user might put them. Model-labelled, before any text head existed.
# Test only: never train or tune on these, and never reword them to raise a score.
descriptions:
  wave:
    - an open hand is raised and waves from side to side
  swipe left:
    - the right hand, held flat, sweeps across the body to the left
  swipe right:
    - the left hand, held flat, sweeps across the body to the right
  stop:
    - an open palm held up and still
  thumbs up:
    - a fist with the thumb sticking up, kept still in front of the body
  peace:
    - index and middle finger held up in a V, not moving
  circle:
    - one finger traces a big circle in the air
  grab:
    - an open hand closes into a fist
  come here:
    - with the palm towards me, the fingers curl in again and again to beckon
  zoom in:
    - both hands start pinched together and pull apart as the fingers open
  clap:
    - the two palms hit each other several times in front of the chest
  raise:
    - both hands, palms up, lift from the waist to the shoulders
  roll:
    - two fists tumble round each other in front of the chest
