// Keeps the screen from locking while a game is on.
//
// Browsers give a wake lock only to a secure page, which a LAN address over plain HTTP is not. They do leave
// the screen on for a live video, as in a call, so such a page plays one from a canvas. WebKit counts a video
// only if it has a sound track and is not muted, which it allows after a touch. The track is silent.

const FRAME_MS = 1000;

/** @type {(() => void) | null} */
let release = null;
let wanted = false;

/** @param {boolean} on */
export function stayAwake(on) {
  wanted = on;
  if (wanted && !document.hidden) {
    release ??= "wakeLock" in navigator ? holdLock() : playVideo();
  } else {
    release?.();
    release = null;
  }
}

// A page loses its lock, and its video stops, when it goes out of view.
document.addEventListener("visibilitychange", () => stayAwake(wanted));

function holdLock() {
  const lock = navigator.wakeLock.request("screen").catch(() => null);
  return () => void lock.then((held) => held?.release());
}

function playVideo() {
  const canvas = Object.assign(document.createElement("canvas"), { width: 2, height: 2 });
  const video = Object.assign(document.createElement("video"), { className: "awake", muted: true, playsInline: true });
  const brush = canvas.getContext("2d");
  if (!brush || !canvas.captureStream) return () => {};
  video.setAttribute("aria-hidden", "true");
  const audio = new AudioContext();
  const silence = audio.createMediaStreamDestination().stream.getAudioTracks();
  const picture = canvas.captureStream().getVideoTracks();
  video.srcObject = new MediaStream(picture);
  document.body.append(video);
  const keepGoing = () => {
    brush.fillRect(0, 0, 2, 2);
    if (video.paused) video.play().catch(() => {}); // A phone that is saving power waits for a touch.
  };
  const touched = () => {
    audio.resume();
    if (video.muted) Object.assign(video, { srcObject: new MediaStream([...picture, ...silence]), muted: false });
    keepGoing();
  };
  const frames = setInterval(keepGoing, FRAME_MS);
  addEventListener("click", touched);
  keepGoing();
  return () => {
    clearInterval(frames);
    removeEventListener("click", touched);
    audio.close();
    video.srcObject = null;
    video.remove();
  };
}
