package giudice.junit;

import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;

/**
 * Reports tests as they start and end. When a test leaves the JVM unfit for the next, this ends
 * the process, and the judge starts another for the tests that remain.
 */
final class Progress {
    private static final long THREAD_GRACE_MS = 200;
    private static final long BUSY_MS = 200;

    private final Events events;
    private final Names names;
    private final Set<String> unreported;
    private final Thread onExit = new Thread(this::reportExit);
    private final Thread watcher;
    /** Given up when the heap is full, to have room for saying so. */
    private byte[] reserve = new byte[2 << 20];
    /** The test or suite that is running. */
    private volatile String current;
    private volatile Labels labels = new Labels();
    private Set<Thread> earlierThreads = new HashSet<>();

    Progress(Events events, Names names) {
        this.events = events;
        this.names = names;
        unreported = new HashSet<>(names.wanted());
        Runtime.getRuntime().addShutdownHook(onExit);
        Thread tester = Thread.currentThread();
        // Outside the tests' group, so that they do not count it among their threads.
        watcher = new Thread(tester.getThreadGroup().getParent(), () -> watch(tester), "judge");
        watcher.setDaemon(true);
        watcher.start();
    }

    /** Says where a long test has got to, so that the judge knows the line of a loop that it has to stop. */
    private void watch(Thread tester) {
        try {
            for (String earlier = null; ; ) {
                Thread.sleep(BUSY_MS);
                String name = current;
                if (name != null && name.equals(earlier)) {
                    StackTraceElement[] frames = tester.getStackTrace();
                    synchronized (events) {
                        if (name.equals(current)) {
                            events.send("busy", new Events.Json().put("frames", Failure.places(Arrays.asList(frames))));
                        }
                    }
                }
                earlier = name;
            }
        } catch (InterruptedException | OutOfMemoryError ended) {
            // The tests go on without it.
        }
    }

    void startSuite(String name) {
        current = name;
        labels = new Labels();
        events.send("suite", new Events.Json().put("name", name));
    }

    void endSuite() {
        current = null;
    }

    void start(String name, Labels labels) {
        current = name;
        this.labels = labels;
        earlierThreads = liveThreads();
        events.send("start", new Events.Json().put("name", name));
    }

    void skip(String name, Labels labels, String reason) {
        end(name, labels.addTo(new Events.Json().put("status", "skipped").put("message", reason)));
    }

    /** Ends the test that was started. It has passed if it threw nothing. */
    void end(Throwable thrown) {
        boolean isHeapFull = freeReserveAfter(thrown);
        Events.Json report = thrown == null ? new Events.Json().put("status", "passed") : Failure.report(thrown);
        end(current, labels.addTo(report));
        // Without a list, no other process would know which tests remain.
        if (!names.wantsAll() && !unreported.isEmpty() && (isHeapFull || hasBusyThread())) {
            Runtime.getRuntime().halt(0);
        }
    }

    /** The set-up of a class, or the making of a method's arguments, has failed. */
    void failSuite(String name, Throwable thrown) {
        boolean isHeapFull = freeReserveAfter(thrown);
        end(name, Failure.report(thrown));
        if (isHeapFull && !names.wantsAll()) {
            Runtime.getRuntime().halt(0);
        }
    }

    /** JUnit itself has given up, as it does when the heap is full. */
    void abort(Throwable thrown) {
        reserve = null;
        // Between two tests, the next one is to blame, and will be first in the new process.
        if (current != null) {
            end(current, labels.addTo(Failure.report(thrown)));
        }
        Runtime.getRuntime().halt(0);
    }

    void finish() {
        events.send("done", new Events.Json());
        Runtime.getRuntime().removeShutdownHook(onExit);
        watcher.interrupt();
    }

    private void end(String name, Events.Json report) {
        events.send("end", report.put("name", name));
        unreported.remove(name);
        current = null;
    }

    private boolean freeReserveAfter(Throwable thrown) {
        for (int depth = 0; thrown != null && depth < 8; depth++, thrown = thrown.getCause()) {
            reserve = thrown instanceof OutOfMemoryError ? null : reserve;
        }
        return reserve == null;
    }

    private static Set<Thread> liveThreads() {
        Thread[] threads = new Thread[Thread.activeCount() + 16];
        return new HashSet<>(Arrays.asList(threads).subList(0, Thread.enumerate(threads)));
    }

    /** Whether a thread that this test started goes on by itself. One that waits for work is harmless. */
    private boolean hasBusyThread() {
        long deadline = System.nanoTime() + THREAD_GRACE_MS * 1_000_000;
        Set<Thread> started = liveThreads();
        started.removeAll(earlierThreads);
        while (true) {
            started.removeIf(thread -> !isBusy(thread));
            if (started.isEmpty() || System.nanoTime() > deadline) {
                return !started.isEmpty();
            }
            LockSupport.parkNanos(10_000_000);
        }
    }

    private static boolean isBusy(Thread thread) {
        Thread.State state = thread.getState();
        boolean sleepsInOwnCode = state == Thread.State.TIMED_WAITING
            && Arrays.stream(thread.getStackTrace()).anyMatch(Failure::isOwn);
        return state == Thread.State.RUNNABLE || sleepsInOwnCode;
    }

    /** Says where System.exit was called. */
    private void reportExit() {
        String name = current;
        for (StackTraceElement[] frames : Thread.getAllStackTraces().values()) {
            for (StackTraceElement frame : frames) {
                if (name != null && frame.getClassName().equals("java.lang.Runtime") && frame.getMethodName().equals("exit")) {
                    Events.Json report = new Events.Json().put("status", "exited").put("message", "System.exit");
                    end(name, labels.addTo(report.put("frames", Failure.places(Arrays.asList(frames)))));
                    Runtime.getRuntime().halt(0);
                }
            }
        }
    }
}
