# Model-labelled, from looking at two videos of each sign, before any text head existed.
# Test only: never train or tune on these, and never reword them to raise a score.
# The signs are from Dokicasilenovsky/CroatianSignLanguageDataSet.
descriptions:
  bijelo:
    - thumb and forefinger pinched together next to the eye, then drawn down to the chest
  crn:
    - a flat upright hand starts out beside the head and slides in to the middle of the face
  crvena:
    - a closed fist rubs against the cheek
  ljubičasta:
    - both hands hold up two fingers in front of the chest and flick them downward
  narančasta:
    - up by the temple, two fingers snap shut on the thumb a couple of times
  plavo:
    - the bent fingers of one hand brush out from under the chin twice, back of the hand showing
  smeđe:
    - thumb and index finger pinch the tip of the nose while the other fingers stay loose
  zelena:
    - a spread hand, palm towards me, taps the chin with its middle finger
  žuta:
    - one hand pinches the throat with thumb and forefinger, the other three fingers fanned out
