package giudice.junit;

import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import junit.framework.TestCase;
import org.junit.Test;
import org.junit.experimental.runners.Enclosed;
import org.junit.runner.Description;
import org.junit.runner.Request;
import org.junit.runner.RunWith;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.manipulation.NoTestsRemainException;
import org.junit.runner.notification.RunListener;
import org.junit.runner.notification.RunNotifier;
import org.junit.runners.Suite;

/** Runs the tests of JUnit 4 and 3. Parameterised ones are named by their position, from 0. */
final class Junit4 extends RunListener implements Runner.Generation {
    /** Two sets of parameters that print alike have equal descriptions, so identity comes first. */
    private final Map<Description, String> namesByIdentity = new IdentityHashMap<>();
    private final Map<Description, String> namesByEquality = new HashMap<>();
    private final Set<String> started = new HashSet<>();
    private Names names;
    private Progress progress;
    private String suite;
    /** Of the test that is running. */
    private Throwable thrown;
    private boolean isRunning;

    @Override
    public boolean run(Class<?> type, Names names, Progress progress) {
        RunWith runWith = type.getAnnotation(RunWith.class);
        // The classes that a suite lists are run by themselves.
        if (runWith == null ? !hasTests(type) : runWith.value() == Suite.class) {
            return false;
        }
        this.names = names;
        this.progress = progress;
        suite = names.ofClass(type.getName());
        progress.startSuite(suite);
        org.junit.runner.Runner runner = Request.aClass(type).getRunner();
        name(runner.getDescription(), new HashMap<>());
        try {
            new Wanted().apply(runner);
            RunNotifier notifier = new RunNotifier();
            notifier.addListener(this);
            runner.run(notifier);
        } catch (NoTestsRemainException expected) {
            // The wanted tests are those of an inner class.
        }
        progress.endSuite();
        return runWith != null && runWith.value() == Enclosed.class;
    }

    private static boolean hasTests(Class<?> type) {
        for (Class<?> one = type; one != null; one = one.getSuperclass()) {
            for (Method method : one.getDeclaredMethods()) {
                if (method.isAnnotationPresent(Test.class)
                    || TestCase.class.isAssignableFrom(type) && method.getName().startsWith("test")) {
                    return true;
                }
            }
        }
        return false;
    }

    private void name(Description description, Map<String, Integer> counts) {
        description.getChildren().forEach(child -> name(child, counts));
        String method = description.getMethodName();
        if (description.isSuite() || method == null || standsForClass(description)) {
            return;
        }
        String plain = method.split("[\\[( ]", 2)[0];
        String name = names.ofClass(description.getClassName()) + "." + plain;
        int position = counts.merge(name, 1, Integer::sum) - 1;
        name += plain.equals(method) && position == 0 ? "" : "[" + position + "]";
        namesByIdentity.put(description, name);
        namesByEquality.putIfAbsent(description, name);
    }

    /** JUnit makes up such a test to report that a class cannot be run. */
    private static boolean standsForClass(Description description) {
        return String.valueOf(description.getMethodName()).startsWith("initializationError")
            || description.getClassName().startsWith("junit.framework.TestSuite");
    }

    /** Null for anything but a test. */
    private String nameOf(Description description) {
        return namesByIdentity.getOrDefault(description, namesByEquality.get(description));
    }

    private static Labels labels(Description description) {
        Labels labels = new Labels();
        String method = String.valueOf(description.getMethodName());
        if (method.contains("[") && !method.matches("[^\\[]*\\[\\d+\\]")) {
            labels.title = method.substring(method.indexOf('['));
        }
        labels.read(description.getAnnotations());
        return labels;
    }

    private final class Wanted extends Filter {
        @Override
        public boolean shouldRun(Description description) {
            if (description.isSuite()) {
                return description.getChildren().stream().anyMatch(this::shouldRun);
            }
            String name = nameOf(description);
            return name == null || names.wants(name) && !started.contains(name);
        }

        @Override
        public String describe() {
            return "the tests that the judge asks for";
        }
    }

    @Override
    public void testStarted(Description description) {
        String name = nameOf(description);
        isRunning = name != null && started.add(name);
        thrown = null;
        if (isRunning) {
            progress.start(name, labels(description));
        }
    }

    @Override
    public void testFailure(org.junit.runner.notification.Failure failure) {
        if (isRunning) {
            thrown = thrown == null ? failure.getException() : thrown;
        } else if (nameOf(failure.getDescription()) == null) {
            progress.failSuite(holder(failure.getDescription()), failure.getException());
        }
    }

    @Override
    public void testAssumptionFailure(org.junit.runner.notification.Failure failure) {
        Description description = failure.getDescription();
        String name = isRunning ? nameOf(description) : holder(description);
        isRunning = false;
        progress.skip(name, labels(description), Failure.messageOf(failure.getException()));
    }

    @Override
    public void testIgnored(Description description) {
        String name = nameOf(description);
        progress.skip(name != null ? name : holder(description), labels(description), null);
    }

    @Override
    public void testFinished(Description description) {
        if (isRunning) {
            isRunning = false;
            progress.end(thrown);
        }
    }

    private String holder(Description description) {
        String name = names.ofClass(description.getClassName());
        return name.startsWith(suite + ".") ? name : suite;
    }
}
