// Mistake 4: a little fast everywhere
// A minute of this game is over in under 58 seconds. Where does the time come from?
const stepMs = Math.floor(1000 / 60);
let last = Date.now();
let accumulator = 0;

function frame() {
    const now = Date.now();
    accumulator += now - last;
    last = now;
    while (accumulator >= stepMs) {
        update(1 / 60);
        accumulator -= stepMs;
    }
    draw(accumulator / stepMs);
    watch("accumulator_ms", accumulator);
    requestAnimationFrame(frame);
}
requestAnimationFrame(frame);
