package giudice.junit;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeoutException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a test threw, as a report: its message, the two values, and the frames outside libraries. */
final class Failure {
    private static final int MOST_FRAMES = 40;
    private static final int MOST_CAUSES = 8;
    /** A student's LinkedList.java must not be mistaken for the JDK's. */
    private static final String[] LIBRARIES = {
        "java.", "javax.", "jdk.", "sun.", "com.sun.", "giudice.junit.",
        "junit.", "org.junit.", "org.opentest4j.", "org.hamcrest.", "org.assertj.", "org.mockito.",
    };
    private static final String JUNIT_FORM = "(?s)(.*?)expected: ?<(.*)> but was: ?<(.*)>";
    private static final String HAMCREST_FORM = "(?s)(.*?)\nExpected: (?:is )?[<\"](.*)[>\"]\n +but: was [<\"](.*)[>\"]";
    private static final String NOT_INITIALISED = "Could not initialize class ";

    /** Only the first test that touches a class is told why its static initialiser failed. */
    private static final Map<String, Throwable> failedInitialisers = new HashMap<>();

    static Events.Json report(Throwable thrown) {
        List<Throwable> chain = causes(thrown);
        Throwable shown = chain.get(0);
        for (int at = 1; at < chain.size() && isWrapper(shown); at++) {
            shown = chain.get(at);
        }
        List<StackTraceElement> frames = new ArrayList<>();
        for (Throwable one : chain) {
            frames.addAll(0, Arrays.asList(one.getStackTrace()));
            // An assertion that expected something else does not hide a full heap.
            shown = one instanceof OutOfMemoryError ? one : shown;
        }
        Events.Json report = new Events.Json().put("frames", places(frames));
        String message = messageOf(shown);
        if (isTimeout(shown, message)) {
            return report.put("status", "timeout").put("message", message);
        } else if (shown instanceof AssertionError) {
            return addValues(report.put("status", "failed"), shown, message);
        }
        String type = shown.getClass().getName();
        return report.put("status", "error").put("message", message.isEmpty() ? type : type + ": " + message);
    }

    private static List<Throwable> causes(Throwable thrown) {
        List<Throwable> chain = new ArrayList<>();
        for (Throwable one = thrown; one != null && chain.size() < MOST_CAUSES; ) {
            chain.add(one);
            Throwable cause = one.getCause();
            if (one instanceof ExceptionInInitializerError && cause != null) {
                for (StackTraceElement frame : cause.getStackTrace()) {
                    if (frame.getMethodName().equals("<clinit>")) {
                        failedInitialisers.putIfAbsent(NOT_INITIALISED + frame.getClassName(), cause);
                    }
                }
            }
            one = one instanceof NoClassDefFoundError ? failedInitialisers.getOrDefault(one.getMessage(), cause) : cause;
        }
        return chain;
    }

    private static boolean isWrapper(Throwable thrown) {
        return thrown instanceof ExceptionInInitializerError
            || thrown instanceof NoClassDefFoundError
            || thrown instanceof InvocationTargetException;
    }

    private static boolean isTimeout(Throwable thrown, String message) {
        StackTraceElement[] frames = thrown.getStackTrace();
        boolean isFromJunit = frames.length > 0 && frames[0].getClassName().startsWith("org.junit.");
        return thrown.getClass().getName().equals("org.junit.runners.model.TestTimedOutException")
            || isFromJunit && thrown instanceof TimeoutException
            || isFromJunit && message.matches("(?s)(.* ==> )?execution (timed out after|exceeded timeout of) \\d+ ms.*");
    }

    /** An exception of the student's may fail even at this. */
    static String messageOf(Throwable thrown) {
        try {
            return thrown.getMessage() == null ? "" : thrown.getMessage();
        } catch (RuntimeException | StackOverflowError broken) {
            return "";
        }
    }

    /** With the values, the message keeps only what the instructor wrote. */
    private static Events.Json addValues(Events.Json report, Throwable thrown, String message) {
        String expected = value(thrown, "getExpected");
        String got = value(thrown, "getActual");
        Matcher parts = Pattern.compile(message.contains("\nExpected: ") ? HAMCREST_FORM : JUNIT_FORM).matcher(message);
        boolean isOne = !thrown.getClass().getName().contains("Multiple") && !thrown.getClass().getName().contains("Soft");
        boolean hasForm = isOne && message.length() < 20_000 && parts.matches();
        if (hasForm && (expected == null || got == null)) {
            expected = parts.group(2);
            got = parts.group(3);
        }
        // Values that print alike differ in something that only the whole message tells.
        if (expected == null || got == null || expected.equals(got)) {
            return report.put("message", message.trim());
        }
        String own = hasForm ? parts.group(1) : message.split("(?i)(^|\\s)(expecting( actual)?|expected):", 2)[0];
        int from = startOfDifference(expected, got);
        return report.put("message", own.replaceFirst("[\\s,;:]*(==>)?\\s*$", "").trim())
            .put("expected", from == 0 ? expected : "..." + expected.substring(from))
            .put("got", from == 0 ? got : "..." + got.substring(from));
    }

    /** Long values are cut, and must still show where they differ. */
    private static int startOfDifference(String expected, String got) {
        int same = 0;
        while (same < Math.min(expected.length(), got.length()) && expected.charAt(same) == got.charAt(same)) {
            same++;
        }
        return same < 4000 ? 0 : same - 200;
    }

    /** JUnit 4 keeps a value as a string, and JUnit 5 in a wrapper. */
    private static String value(Throwable thrown, String getter) {
        Object value = property(thrown, getter);
        Object text = value == null || value instanceof String ? value : property(value, "getStringRepresentation");
        return text == null ? null : text.toString();
    }

    /** Null if there is no such method. */
    static Object property(Object owner, String method) {
        try {
            Method getter = owner.getClass().getMethod(method);
            getter.setAccessible(true);
            return getter.invoke(owner);
        } catch (ReflectiveOperationException | RuntimeException absent) {
            return null;
        }
    }

    static boolean isOwn(StackTraceElement frame) {
        for (String library : LIBRARIES) {
            if (frame.getClassName().startsWith(library)) {
                return false;
            }
        }
        return frame.getFileName() != null && frame.getLineNumber() > 0;
    }

    /** Each place once, so that a recursion leaves room for its caller. */
    static List<Events.Json> places(List<StackTraceElement> frames) {
        Set<String> seen = new HashSet<>();
        List<Events.Json> places = new ArrayList<>();
        for (StackTraceElement frame : frames) {
            if (isOwn(frame) && places.size() < MOST_FRAMES && seen.add(frame.getFileName() + ":" + frame.getLineNumber())) {
                places.add(new Events.Json().put("file", frame.getFileName()).put("line", frame.getLineNumber()));
            }
        }
        return places;
    }
}
