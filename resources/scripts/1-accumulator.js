// The accumulator
// Fixed steps, however the frames come. This is the loop "fixed", with interpolation.
const step = 1 / 60;
const maxSteps = 5;
let last = 0;
let accumulator = 0;

function frame(now) {
    const raw = (now - last) / 1000;
    last = now;
    const dt = Math.min(raw, step * maxSteps);
    let dropped = raw - dt;

    accumulator += dt;
    let steps = 0;
    while (accumulator >= step && steps < maxSteps) {
        update(step);
        accumulator -= step;
        steps += 1;
    }
    if (steps === maxSteps) {
        dropped += accumulator;
        accumulator = 0;
    }
    draw(accumulator / step); // try draw()

    watch("dt_ms", dt * 1000);
    watch("accumulator_ms", accumulator * 1000);
    watch("dropped_ms", dropped * 1000);
    requestAnimationFrame(frame);
}
requestAnimationFrame(frame);
