// What a loop's script finds around it: the timers of a web page, on the lane's clock, and update, draw and watch.
// It gives back the function that runs the frames, and one that says where the running callback came from.
// `host` stays out of the script's reach.
(function (host, mostSteps, mostWatched) {
    "use strict";
    const global = Function("return this")();
    const stringify = JSON.stringify;
    // A game may well have a Map of its own.
    const {Map, Set, Date: RealDate} = global;
    const listOf = Array.from;
    let now = 0;
    let fatal = null;
    let steps = [];
    let drawn = null;
    let watched = new Map();
    let logged = [];
    const everWatched = new Set();

    // The script may catch this, but is ended all the same.
    function refuse(cause) {
        const error = new Error(cause);
        error.name = "";
        fatal = fatal || error;
        throw error;
    }

    function shown(value) {
        return typeof value === "string" ? stringify(value.slice(0, 40)) : String(value).slice(0, 40);
    }

    global.update = function (seconds) {
        if (typeof seconds !== "number" || !(seconds >= 0 && seconds <= 86400))
            refuse("update() was given " + shown(seconds) + "; a step is a number of seconds, from 0 to 24 hours");
        if (steps.length === mostSteps)
            refuse("update() was called over " + mostSteps + " times in one frame, which is the limit");
        steps.push(seconds);
    };

    let hasOddAlpha = false;
    const draw = global.draw = function (alpha) {
        if (alpha !== undefined && !Number.isFinite(alpha))
            refuse("draw() was given " + shown(alpha) + "; give it alpha, from 0 to 1, or nothing");
        if ((alpha < -0.01 || alpha > 2) && !hasOddAlpha) {
            hasOddAlpha = true;
            log("draw() was given", alpha, "but alpha is a share of a step, from 0 to 1");
        }
        drawn = alpha === undefined ? [steps.length] : [steps.length, alpha];
    };

    global.watch = function (name, value) {
        value = typeof value === "boolean" ? Number(value) : value;
        if (typeof name !== "string" || name === "" || !Number.isFinite(value))
            refuse("watch() was given " + shown(name) + " and " + shown(value) + "; it takes a name and a number");
        if (everWatched.add(name.slice(0, 100)).size > mostWatched)
            refuse("watch() was given over " + mostWatched + " names, which is the limit");
        watched.set(name.slice(0, 100), value);
    };

    function log(...parts) {
        const inWords = part => {
            try {
                return typeof part === "object" && !(part instanceof Error) ? stringify(part) : String(part);
            } catch (circular) {
                return "[object]";
            }
        };
        if (logged.length < 20)
            logged.push(parts.map(inWords).join(" ").slice(0, 1000));
    }
    global.console = {log, info: log, warn: log, error: log, debug: log};
    for (const name of ["time", "timeEnd", "group", "groupEnd", "clear", "assert", "table"])
        global.console[name] = () => {};
    global.window = global.self = global.globalThis = global;

    global.performance = {now: () => now, timeOrigin: 0};
    global.Date = function (...parts) {
        return parts.length > 0 ? new RealDate(...parts) : new RealDate(Math.floor(now));
    };
    Object.assign(global.Date, {now: () => Math.floor(now), parse: RealDate.parse, UTC: RealDate.UTC});
    global.Date.prototype = RealDate.prototype;

    // The same numbers in every run, so that a replay takes the same steps. This is Marsaglia's xorshift.
    let seed = 2463534242;
    Math.random = function () {
        seed ^= seed << 13;
        seed ^= seed >>> 17;
        seed ^= seed << 5;
        return (seed >>> 0) / 4294967296;
    };

    let lastId = 0;
    let requested = new Map();
    let running = new Map();
    const timers = new Map();

    // An endless loop leaves no trace of its line, so the line that handed over its callback must do.
    let lastGiven = {};
    let current = {};

    function checked(callback, name) {
        if (typeof callback !== "function")
            refuse(name + "() was given " + shown(callback) + "; give it a function, and do not call that");
        if (callback !== lastGiven.callback)
            lastGiven = {callback, origin: new Error()};
        return lastGiven;
    }

    global.requestAnimationFrame = function (callback) {
        requested.set(++lastId, checked(callback, "requestAnimationFrame"));
        return lastId;
    };
    global.cancelAnimationFrame = function (id) {
        requested.delete(id);
        running.delete(id);
    };

    function addTimer(given, delay, parts, repeats) {
        const wait = Math.max(delay | 0, 4);
        timers.set(++lastId, {id: lastId, due: now + wait, period: repeats ? wait : 0, given, parts});
        return lastId;
    }
    global.setTimeout = (callback, delay, ...parts) => addTimer(checked(callback, "setTimeout"), delay, parts, false);
    global.setInterval = (callback, delay, ...parts) => addTimer(checked(callback, "setInterval"), delay, parts, true);
    global.clearTimeout = global.clearInterval = id => void timers.delete(id);

    const loadListeners = [];
    global.addEventListener = function (type, callback) {
        if (type === "load" || type === "DOMContentLoaded")
            loadListeners.push(checked(callback, "addEventListener"));
    };

    // The engine says nothing of an error that a promise's callback throws and nothing catches.
    const uncaught = new Set();
    const then = Promise.prototype.then;
    Promise.prototype.then = function (...callbacks) {
        return then.apply(this, callbacks.map(callback => typeof callback !== "function" ? callback : value => {
            uncaught.delete(value);
            try {
                return callback(value);
            } catch (error) {
                uncaught.add(error);
                throw error;
            }
        }));
    };

    function call(given, parts) {
        current = given;
        Reflect.apply(given.callback, global, parts);
        host.settlePromises();
        if (fatal)
            throw fatal;
        uncaught.forEach(error => { throw error; });
    }

    function runFrame(time) {
        if (timers.size + requested.size === 0)
            refuse("the script has stopped: it has no timer, and has not asked for another frame");
        while (timers.size > 0) {
            let next = null;
            timers.forEach(timer => { next = next === null || timer.due < next.due ? timer : next; });
            if (next.due > time + 1e-9)
                break;
            now = Math.min(next.due, time);
            if (next.period > 0)
                next.due += next.period;
            else
                timers.delete(next.id);
            call(next.given, next.parts);
        }
        now = time;
        running = requested;
        requested = new Map();
        running.forEach(given => call(given, [time]));
    }

    function run() {
        call({callback() {}}, []);
        if (typeof global.onload === "function")
            global.addEventListener("load", global.onload);
        loadListeners.forEach(given => call(given, [{}]));
        if (global.draw !== draw)
            refuse("the script's own draw() hides Loopscope's; give it another name, and call draw(alpha) from it");
        runFrame(0);
        for (let isBaseline = true;; isBaseline = false) {
            // The baseline is no frame of the lane's, so only what it watched and logged is kept.
            host.send(isBaseline ? "[]" : stringify([steps, drawn, listOf(watched), logged]));
            steps = [];
            drawn = null;
            if (!isBaseline) {
                watched = new Map();
                logged = [];
            }
            const time = host.nextTime();
            if (time < 0)
                return;
            runFrame(time);
        }
    }

    return {run, origin: () => current.origin};
})
