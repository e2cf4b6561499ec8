// The clamped variable step
// One step a frame, as long as the frame, up to a limit. This is the loop "variable".
const longest = 100;
let last = 0;

function frame(now) {
    const dt = Math.min(now - last, longest);
    watch("dropped_ms", now - last - dt);
    last = now;

    update(dt / 1000);
    draw();
    requestAnimationFrame(frame);
}
requestAnimationFrame(frame);
