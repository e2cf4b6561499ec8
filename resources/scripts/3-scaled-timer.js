// The scaled timer
// Game time is the clock's time, multiplied. This is the loop "scaled", at half speed.
const scale = 0.5;
const step = 1000 / 60;
const cap = 300;
let last = 0;
let accumulator = 0;

function frame(now) {
    const dt = (now - last) * scale;
    last = now;
    watch("dropped_ms", Math.max(accumulator + dt - cap, 0));
    accumulator = Math.min(accumulator + dt, cap);

    while (accumulator > step) {
        update(step / 1000);
        accumulator -= step;
    }
    draw();

    watch("dt_ms", dt);
    watch("accumulator_ms", accumulator);
    requestAnimationFrame(frame);
}
requestAnimationFrame(frame);
