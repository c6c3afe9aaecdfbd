// A worker that turns pictures into JPEG, off the page's thread.
// It also beats time, because a hidden tab gets neither video callbacks nor fast timers.

const LONGEST_SIDE = 640;
const canvas = new OffscreenCanvas(1, 1);
const pen = canvas.getContext("2d", { alpha: false, willReadFrequently: true });

onmessage = async ({ data: { picture, seconds } }) => {
  const scale = Math.min(1, LONGEST_SIDE / Math.max(picture.width, picture.height));
  const [width, height] = [picture.width, picture.height].map((side) => Math.round(side * scale));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  pen.drawImage(picture, 0, 0, width, height);
  picture.close();
  const jpeg = await canvas.convertToBlob({ type: "image/jpeg", quality: 0.85 });
  postMessage(await new Blob([new Float64Array([seconds]), jpeg]).arrayBuffer());
};

setInterval(() => postMessage("beat"), 1000 / 30);
