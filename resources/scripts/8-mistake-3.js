// Mistake 3: it never catches up
// It is right on a fast display. Press Hitch, or try 30 Hz, and watch the accumulator.
const step = 1 / 60;
let last = 0;
let accumulator = 0;

function frame(now) {
    accumulator += (now - last) / 1000;
    last = now;
    if (accumulator >= step) {
        update(step);
        accumulator -= step;
    }
    draw();
    watch("accumulator_ms", accumulator * 1000);
    requestAnimationFrame(frame);
}
requestAnimationFrame(frame);
