package giudice.junit;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.junit.jupiter.engine.JupiterTestEngine;
import org.junit.platform.commons.support.ReflectionSupport;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.LauncherDiscoveryRequest;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherConfig;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/**
 * Runs Jupiter's tests. Repeated, parameterised and dynamic tests are named by their position,
 * since their display names may hold whatever a student's toString gives.
 */
final class Junit5 implements Runner.Generation, TestExecutionListener {
    private final Launcher launcher = LauncherFactory.create(LauncherConfig.builder()
        .enableTestEngineAutoRegistration(false)
        .enableTestExecutionListenerAutoRegistration(false)
        .addTestEngines(new JupiterTestEngine())
        .build());
    /** By unique id. A method that makes tests passes itself on to them. */
    private final Map<String, String> namesById = new HashMap<>();
    private final Map<String, Method> methodsById = new HashMap<>();
    private Names names;
    private Progress progress;
    private TestPlan plan;

    @Override
    public boolean run(Class<?> type, Names names, Progress progress) {
        this.names = names;
        this.progress = progress;
        plan = launcher.discover(request(Collections.singletonList(DiscoverySelectors.selectClass(type))));
        List<DiscoverySelector> selectors = new ArrayList<>();
        for (TestIdentifier engine : plan.getRoots()) {
            select(engine, selectors);
        }
        if (!selectors.isEmpty()) {
            progress.startSuite(names.ofClass(type.getName()));
            launcher.execute(request(selectors), this);
        }
        return false;
    }

    private static LauncherDiscoveryRequest request(List<? extends DiscoverySelector> selectors) {
        return LauncherDiscoveryRequestBuilder.request()
            .selectors(selectors)
            .configurationParameter("junit.jupiter.execution.parallel.enabled", "false")
            .build();
    }

    /** Names all that lies under a class, and selects what is wanted of it. */
    private void select(TestIdentifier parent, List<DiscoverySelector> selectors) {
        Map<String, Integer> overloads = new HashMap<>();
        for (TestIdentifier child : plan.getChildren(parent)) {
            TestSource source = child.getSource().orElse(null);
            if (source instanceof MethodSource) {
                methodsById.put(child.getUniqueId(), method((MethodSource) source));
                overloads.merge(((MethodSource) source).getMethodName(), 1, Integer::sum);
            }
        }
        for (TestIdentifier child : plan.getChildren(parent)) {
            String outer = namesById.get(parent.getUniqueId());
            Method method = methodsById.get(child.getUniqueId());
            if (method == null) {
                String binaryName = lastSegment(child).getValue();
                String name = outer == null ? names.ofClass(binaryName) : outer + "." + binaryName;
                namesById.put(child.getUniqueId(), name);
                select(child, selectors);
                continue;
            }
            String name = outer + "." + method.getName();
            String withTypes = name + Arrays.stream(method.getParameterTypes())
                .map(Class::getSimpleName).collect(Collectors.joining(",", "(", ")"));
            // The list remembers an overload that does not compile with this submission.
            boolean isOverloaded = names.wantsAll() ? overloads.get(method.getName()) > 1 : names.wantsAnyOf(withTypes);
            name = isOverloaded && method.getParameterCount() > 0 ? withTypes : name;
            namesById.put(child.getUniqueId(), name);
            selectMethod(child, name, selectors);
        }
    }

    private void selectMethod(TestIdentifier method, String name, List<DiscoverySelector> selectors) {
        UniqueId id = UniqueId.parse(method.getUniqueId());
        if (names.wants(name)) {
            selectors.add(DiscoverySelectors.selectUniqueId(id));
            return;
        }
        boolean isFactory = lastSegment(method).getType().equals("test-factory");
        for (String test : method.isTest() ? Collections.<String>emptySet() : new TreeSet<>(names.wanted())) {
            if (test.startsWith(name + "[")) {
                String[] positions = test.substring(name.length() + 1, test.length() - 1).split("\\]\\[");
                UniqueId made = id;
                for (int at = 0; at < positions.length; at++) {
                    String dynamic = at == positions.length - 1 ? "dynamic-test" : "dynamic-container";
                    made = made.append(isFactory ? dynamic : "test-template-invocation", "#" + positions[at]);
                }
                selectors.add(DiscoverySelectors.selectUniqueId(made));
            }
        }
    }

    private static Method method(MethodSource source) {
        try {
            Class<?> type = Class.forName(source.getClassName(), false, Thread.currentThread().getContextClassLoader());
            return ReflectionSupport.findMethod(type, source.getMethodName(), source.getMethodParameterTypes()).get();
        } catch (ClassNotFoundException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    private static UniqueId.Segment lastSegment(TestIdentifier test) {
        List<UniqueId.Segment> segments = UniqueId.parse(test.getUniqueId()).getSegments();
        return segments.get(segments.size() - 1);
    }

    private Labels labels(TestIdentifier test) {
        Labels labels = new Labels();
        Method method = methodsById.get(test.getUniqueId());
        if (method != null) {
            labels.title = test.getDisplayName().startsWith(method.getName() + "(") ? null : test.getDisplayName();
            labels.read(Arrays.asList(method.getAnnotations()));
        }
        // A dynamic test has no tags of its own.
        for (TestIdentifier one = test; one != null; one = plan.getParent(one).orElse(null)) {
            one.getTags().forEach(tag -> labels.readTag(tag.getName()));
        }
        return labels;
    }

    @Override
    public void testPlanExecutionStarted(TestPlan selected) {
        plan = selected;
    }

    @Override
    public void dynamicTestRegistered(TestIdentifier test) {
        String parent = test.getParentId().get();
        namesById.put(test.getUniqueId(), namesById.get(parent) + "[" + lastSegment(test).getValue().substring(1) + "]");
        methodsById.put(test.getUniqueId(), methodsById.get(parent));
    }

    @Override
    public void executionStarted(TestIdentifier test) {
        String name = namesById.get(test.getUniqueId());
        if (test.isTest()) {
            progress.start(name, labels(test));
        } else if (name != null) {
            progress.startSuite(name);
        }
    }

    @Override
    public void executionSkipped(TestIdentifier test, String reason) {
        if (methodsById.containsKey(test.getUniqueId())) {
            progress.skip(namesById.get(test.getUniqueId()), labels(test), reason);
        } else {
            plan.getChildren(test).forEach(child -> executionSkipped(child, reason));
        }
    }

    @Override
    public void executionFinished(TestIdentifier test, TestExecutionResult result) {
        String name = namesById.get(test.getUniqueId());
        Throwable thrown = result.getThrowable().orElse(null);
        if (name != null && result.getStatus() == TestExecutionResult.Status.ABORTED) {
            progress.skip(name, labels(test), thrown == null ? null : Failure.messageOf(thrown));
        } else if (test.isTest()) {
            progress.end(thrown);
        } else if (name != null && thrown != null) {
            progress.failSuite(name, thrown);
        } else {
            progress.endSuite();
        }
    }
}
