// Draw before update
// The picture is always one update old. This is the loop "laya".
// Swap the two calls, and watch the latency in the Lanes tab.
let last = 0;

function frame(now) {
    draw();
    update((now - last) / 1000);
    last = now;
    requestAnimationFrame(frame);
}
requestAnimationFrame(frame);
