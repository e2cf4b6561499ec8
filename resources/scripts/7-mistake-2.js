// Mistake 2: a frame limit that slows the game
// It is meant to run at 60 steps a second on any display. What does it do at 75 Hz?
const interval = 1000 / 60;
let last = 0;

function frame(now) {
    if (now - last >= interval) {
        last = now;
        update(interval / 1000);
        draw();
    }
    requestAnimationFrame(frame);
}
requestAnimationFrame(frame);
