# 40 of NTU RGB+D 120's one-person classes, in eight splits. The other 80 train the encoder.
# The paper published neither its classes nor its sentences: this choice and these are model-labelled.
unseen_splits:
  - [A001, A018, A031, A043, A093]
  - [A003, A020, A033, A046, A095]
  - [A004, A022, A034, A047, A096]
  - [A006, A023, A035, A049, A097]
  - [A007, A024, A037, A063, A098]
  - [A008, A026, A038, A064, A099]
  - [A009, A027, A039, A065, A102]
  - [A010, A028, A040, A080, A104]
names:
  A001: drink water
  A003: brushing teeth
  A004: brushing hair
  A006: pickup
  A007: throw
  A008: sitting down
  A009: standing up
  A010: clapping
  A018: wear on glasses
  A020: put on a hat
  A022: cheer up
  A023: hand waving
  A024: kicking something
  A026: hopping
  A027: jump up
  A028: make a phone call
  A031: pointing to something
  A033: check time
  A034: rub two hands together
  A035: bow
  A037: wipe face
  A038: salute
  A039: put the palms together
  A040: cross hands in front
  A043: falling
  A046: touch back
  A047: touch neck
  A049: use a fan
  A063: shoot at the basket
  A064: bounce ball
  A065: tennis bat swing
  A080: squat down
  A093: shake fist
  A095: hands up
  A096: cross arms
  A097: arm circles
  A098: arm swings
  A099: running on the spot
  A102: side kick
  A104: stretch oneself
descriptions:
  A001:
    - A person lifts one hand to the mouth and tips the head back.
    - One arm bends to bring a cup to the lips and lowers it.
    - Someone holds a hand at the mouth for a moment.
  A003:
    - A person moves one hand quickly from side to side at the mouth.
    - One bent arm makes small repeated strokes in front of the face.
    - Someone scrubs back and forth by the lips with one hand.
  A004:
    - A person strokes one hand over the top of the head several times.
    - One arm is raised high and sweeps backward along the head.
    - Someone combs downward beside the head again and again.
  A006:
    - A person bends down, reaches to the floor and stands up again.
    - The torso leans over while one hand goes below the knees.
    - Someone stoops to lift something from the ground.
  A007:
    - A person draws one hand back over the shoulder and flings it forward.
    - One arm straightens quickly to the front from beside the head.
    - Someone swings an arm overhead and lets go.
  A008:
    - A standing person bends the knees and lowers the hips onto a seat.
    - The body sinks and stays low.
    - Someone settles into a chair.
  A009:
    - A seated person leans forward and straightens the legs.
    - The hips and the head rise and stay up.
    - Someone gets up from a seat.
  A010:
    - A person strikes both hands together several times in front of the chest.
    - Both forearms swing in and out quickly until the palms meet.
    - Someone applauds with bent elbows.
  A018:
    - A person lifts both hands to the sides of the eyes and pushes them back.
    - Both arms bend to bring something onto the face.
    - Someone raises the hands to the temples and lowers them.
  A020:
    - A person lifts the hands above the head and presses down on it.
    - The arms rise from the waist to the top of the head.
    - Someone places something on the head and lets the arms drop.
  A022:
    - A person thrusts both arms high into the air.
    - Both hands shoot up above the head with force.
    - Someone pumps the fists overhead.
  A023:
    - A person raises a hand and moves it from side to side.
    - One forearm is held up and rocks left and right.
    - Someone swings a hand to and fro beside the head.
  A024:
    - A person swings one leg forward and puts it down.
    - One foot shoots ahead while the other stays planted.
    - Someone stands on one leg and strikes with the other.
  A026:
    - A person bounces up and down on one leg.
    - One knee stays bent while the body jumps repeatedly.
    - Someone makes small jumps on a single foot.
  A027:
    - A person bends the knees and leaps off the ground.
    - The whole body dips and then shoots upward.
    - Someone springs into the air with both feet.
  A028:
    - A person lifts one hand to the ear and keeps it there.
    - One arm stays bent with the hand beside the head.
    - Someone holds something against the side of the face.
  A031:
    - A person stretches one arm out straight and holds it.
    - One hand reaches far ahead at shoulder height.
    - Someone aims a finger at something in the distance.
  A033:
    - A person lifts one forearm across the chest and looks down at it.
    - One arm bends so that the wrist is level in front of the body.
    - Someone raises a wrist and glances at it.
  A034:
    - A person slides the palms against each other in front of the belly.
    - Both hands touch and make small quick movements.
    - Someone keeps the hands joined and moves them to and fro.
  A035:
    - A person bends forward at the waist and straightens up.
    - The head and the torso dip while the arms hang.
    - Someone leans over with straight legs.
  A037:
    - A person rubs the hands over the face.
    - The hands rise to the forehead and slide down to the chin.
    - Someone sweeps a palm across the eyes and cheeks.
  A038:
    - A person snaps one hand up to the forehead and holds it there.
    - One elbow goes out to the side as the fingers touch the brow.
    - Someone stands straight with a hand at the temple.
  A039:
    - A person presses both hands together in front of the chest and stays still.
    - Both forearms rise until the palms meet.
    - Someone holds the hands joined as in prayer.
  A040:
    - A person crosses both forearms into an X before the chest.
    - Both hands rise and pass to the opposite sides.
    - Someone holds the wrists over each other in front of the body.
  A043:
    - A person topples over and ends on the floor.
    - The whole body drops quickly and stays down.
    - Someone leans, loses balance and collapses.
  A046:
    - A person reaches behind the body and holds the lower back.
    - One arm bends backward to the waist.
    - Someone leans a little with a hand on the spine.
  A047:
    - A person lifts one hand to the back of the neck and keeps it there.
    - One elbow rises as the hand goes behind the head.
    - Someone holds the side of the neck.
  A049:
    - A person flaps one hand quickly towards the face.
    - One bent arm makes small repeated swings at neck height.
    - Someone waves air at the cheek.
  A063:
    - A person lifts both hands to the head and pushes them up and forward.
    - Both arms stretch overhead as the knees straighten.
    - Someone dips and tosses a ball high.
  A064:
    - A person pushes one hand down again and again at waist height.
    - One forearm pumps up and down beside the hip.
    - Someone leans forward and dribbles.
  A065:
    - A person draws one arm back and sweeps it across the body.
    - The torso twists as one hand makes a wide stroke.
    - Someone swings a racket from the side.
  A080:
    - A person bends both knees deeply and lowers the hips.
    - The body sinks close to the floor with the feet in place.
    - Someone goes down on the haunches.
  A093:
    - A person raises one fist and jerks it forward and back.
    - One bent arm shakes at shoulder height.
    - Someone brandishes a closed hand several times.
  A095:
    - A person raises both arms above the head and holds them still.
    - Both hands go up beside the ears.
    - Someone lifts the arms as if surrendering.
  A096:
    - A person folds both arms against the chest and stays so.
    - Each hand moves to the opposite elbow.
    - Someone rests the forearms on each other across the body.
  A097:
    - A person turns both outstretched arms in circles.
    - The hands go round and round at the sides.
    - Someone rotates straight arms from the shoulders.
  A098:
    - A person swings both straight arms back and forth.
    - The hands sweep widely in front of the body and away again.
    - Someone sways the arms loosely several times.
  A099:
    - A person lifts the knees quickly in turn and pumps the arms.
    - The legs alternate fast while the body bounces in place.
    - Someone jogs and gets nowhere.
  A102:
    - A person lifts one leg out to the side and lowers it.
    - The torso tilts away as one foot strikes sideways.
    - Someone balances on one leg and thrusts the other outward.
  A104:
    - A person slowly extends both arms up and outward.
    - The back arches while the hands reach high.
    - Someone lengthens the whole body with raised arms.
