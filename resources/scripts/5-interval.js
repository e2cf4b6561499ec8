// A setInterval loop
// The steps come from a timer, and the frames only draw. This is the loop "fixed" at 50 Hz.
// A timer counts whole milliseconds, so 20 is exact. Try 1000 / 60.
const step = 20;

setInterval(() => update(step / 1000), step);

function frame() {
    draw();
    requestAnimationFrame(frame);
}
requestAnimationFrame(frame);
