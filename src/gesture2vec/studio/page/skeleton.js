// Drawing skeletons. A point is [x, y] in picture heights, or null where it is not seen.

const COLOURS = { body: "#ffffffd0", left_hand: "#ffb020", right_hand: "#14d4f4" };

/** `bones` lists each part's edges. `view` is the top left corner and the height shown. */
export function drawSkeleton(canvas, points, bones, { view = [0, 0, 1], width, dots = false }) {
  const pen = canvas.getContext("2d");
  const [left, top, height] = view;
  const scale = canvas.height / height;
  pen.reset();
  pen.setTransform(scale, 0, 0, scale, -left * scale, -top * scale);
  pen.lineCap = "round";
  for (const [part, edges] of Object.entries(bones)) {
    const seen = edges.map((edge) => edge.map((joint) => points[joint])).filter(([a, b]) => a && b);
    stroke(pen, seen, width / scale, COLOURS[part]);
    if (!dots) continue;
    const joints = [...new Set(seen.flat())].map((point) => [point, point]);
    stroke(pen, joints, (2.2 * width) / scale, COLOURS[part]);
  }
}

/** Add a head between the ears to the skeleton that was just drawn. */
export function drawHead(canvas, [left, right]) {
  if (!left || !right) return;
  const pen = canvas.getContext("2d");
  const radius = 0.6 * Math.hypot(left[0] - right[0], left[1] - right[1]);
  pen.beginPath();
  pen.arc((left[0] + right[0]) / 2, (left[1] + right[1]) / 2, radius, 0, 2 * Math.PI);
  pen.strokeStyle = COLOURS.body;
  pen.stroke();
}

function stroke(pen, lines, width, colour) {
  pen.beginPath();
  for (const [from, to] of lines) {
    pen.moveTo(...from);
    pen.lineTo(to[0] + 1e-5, to[1]); // a line of no length would not be drawn
  }
  pen.lineWidth = width;
  pen.strokeStyle = colour;
  pen.stroke();
}
