package dev.payonce;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.junit.AnalyzeClasses;
import com.tngtech.archunit.junit.ArchTest;
import com.tngtech.archunit.lang.ArchRule;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

@AnalyzeClasses(
        packages = "dev.payonce",
        importOptions = {ImportOption.DoNotIncludeTests.class, ImportOption.DoNotIncludeJars.class})
class LayersTest {
    /** As on the design page. */
    private static final List<String> TOP_TO_BOTTOM = List.of(
            "payment",
            "registry",
            "outbox",
            "saga",
            "eventuate",
            "bank",
            "format",
            "ledger",
            "kafka",
            "deadletters",
            "topology",
            "runtime",
            "ops",
            "cli");

    private static final Pattern INTERNAL = Pattern.compile(".*\\.(internals?|impl|common\\.protocol)\\..*");

    @ArchTest
    static final ArchRule noPackagesFormACycle =
            slices().matching("dev.(**)").should().beFreeOfCycles();

    @ArchTest
    static void importsPointUpTheTable(JavaClasses classes) {
        for (int row = 0; row < TOP_TO_BOTTOM.size(); row++) {
            List<String> below = packages(TOP_TO_BOTTOM.subList(row + 1, TOP_TO_BOTTOM.size()));
            below.add("dev.payonce");
            noClasses()
                    .that()
                    .resideInAPackage("dev.payonce." + TOP_TO_BOTTOM.get(row) + "..")
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(below.toArray(String[]::new))
                    .check(classes);
        }
    }

    @ArchTest
    static void everyPackageIsInTheTable(JavaClasses classes) {
        List<String> known = packages(TOP_TO_BOTTOM);
        known.addAll(List.of("dev.payonce", "dev.payonce.events", "dev.payonce.promises"));
        classes().should().resideInAnyPackage(known.toArray(String[]::new)).check(classes);
    }

    @ArchTest
    static final ArchRule theBankKnowsNoOtherEdge = noClasses()
            .that()
            .resideInAPackage("dev.payonce.bank..")
            .should()
            .dependOnClassesThat()
            .resideInAnyPackage(
                    "dev.payonce.registry..", "dev.payonce.outbox..", "dev.payonce.saga..", "dev.payonce.eventuate..");

    @ArchTest
    static final ArchRule theLedgerKnowsNoKafka = noClasses()
            .that()
            .resideInAPackage("dev.payonce.ledger..")
            .should()
            .dependOnClassesThat()
            .resideInAPackage("org.apache.kafka..");

    @ArchTest
    static final ArchRule paymentKnowsOnlyTheJdk = classes()
            .that()
            .resideInAPackage("dev.payonce.payment..")
            .should()
            .onlyDependOnClassesThat()
            .resideInAnyPackage("dev.payonce.payment..", "java..", "org.jspecify..");

    @ArchTest
    static final ArchRule paymentHasNoClockThreadOrChance = noClasses()
            .that()
            .resideInAPackage("dev.payonce.payment..")
            .should()
            .dependOnClassesThat()
            .haveNameMatching("java\\.(lang\\.(System|Thread)|time\\..*|util\\.(Random|concurrent\\..*)|net\\..*)");

    @ArchTest
    static void theDesignPageListsEachUseOfALibrarysInternals(JavaClasses classes) throws IOException {
        List<String> used = classes.stream()
                .flatMap(ours -> ours.getDirectDependenciesFromSelf().stream())
                .map(Dependency::getTargetClass)
                // That is where argparse4j keeps its public API.
                .filter(theirs -> INTERNAL.matcher(theirs.getName()).matches()
                        && !theirs.getName().contains("argparse4j"))
                .map(JavaClass::getSimpleName)
                .distinct()
                .map(name -> "`" + name + "`")
                .toList();
        assertThat(Files.readString(Manual.page("design.md"))).contains(used);
    }

    private static List<String> packages(List<String> names) {
        return names.stream()
                .map(name -> "dev.payonce." + name + "..")
                .collect(Collectors.toCollection(ArrayList::new));
    }
}
