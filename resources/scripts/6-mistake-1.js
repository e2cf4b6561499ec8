// Mistake 1: too fast on a good monitor
// It is right at 60 Hz. Try Simulated frames at 144 Hz, or the Sweep page.
function frame() {
    update(1 / 60);
    draw();
    requestAnimationFrame(frame);
}
requestAnimationFrame(frame);
