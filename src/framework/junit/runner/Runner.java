package giudice.junit;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Runs the wanted tests with JUnit itself. Each argument is an outermost test class, as
 * NAME=BINARY_NAME, where NAME starts the names of its tests. All of this package is Java 8.
 */
public final class Runner {
    /** One generation of JUnit. Only those that the tests use are compiled. */
    interface Generation {
        /** Runs the tests of a class, and says whether that covered its static inner classes. */
        boolean run(Class<?> type, Names names, Progress progress);
    }

    /** Threads and shutdown hooks of the student's are not waited for. */
    public static void main(String[] args) throws IOException, ReflectiveOperationException {
        runTests(args);
        Runtime.getRuntime().halt(0);
    }

    /** The search for a fix calls this for each version of a program, with a class loader for each. */
    public static void runTests(String[] args) throws IOException, ReflectiveOperationException {
        ClassLoader loader = Thread.currentThread().getContextClassLoader();
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        Events events = new Events(input.readLine());
        Set<String> wanted = new HashSet<>();
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            wanted.add(line);
        }
        Names names = new Names(args, wanted);
        Progress progress = new Progress(events, names);
        List<Generation> generations = generations();
        for (String binaryName : names.classes()) {
            try {
                run(Class.forName(binaryName, false, loader), generations, names, progress);
            } catch (ClassNotFoundException expected) {
                // It did not compile with this submission, and the judge has taken it out.
            }
        }
        progress.finish();
    }

    private static List<Generation> generations() throws ReflectiveOperationException {
        List<Generation> found = new ArrayList<>();
        for (String name : new String[] {"giudice.junit.Junit5", "giudice.junit.Junit4"}) {
            try {
                found.add((Generation) Class.forName(name).getDeclaredConstructor().newInstance());
            } catch (ClassNotFoundException expected) {
                // No test is written for it.
            }
        }
        return found;
    }

    private static void run(Class<?> type, List<Generation> generations, Names names, Progress progress) {
        String name = names.ofClass(type.getName());
        if (!names.wantsAnyOf(name)) {
            return;
        }
        boolean hasRunInner = false;
        for (Generation generation : generations) {
            try {
                hasRunInner |= !Modifier.isAbstract(type.getModifiers()) && generation.run(type, names, progress);
            } catch (Throwable thrown) {
                progress.abort(thrown);
            }
        }
        Class<?>[] inner = hasRunInner ? new Class<?>[0] : type.getDeclaredClasses();
        Arrays.sort(inner, Comparator.comparing(Class::getName));
        for (Class<?> one : inner) {
            if (Modifier.isStatic(one.getModifiers()) && !Modifier.isPrivate(one.getModifiers())) {
                run(one, generations, names, progress);
            }
        }
    }
}
