package io.github.idgen.sample;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.idgen.SnowflakeLayout;
import io.github.idgen.testing.Machine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** The page in headless Chromium. Leaves screenshots in target/. */
class PageTests {

    @TempDir
    static Path data;

    @AutoClose
    static Instance sample;

    @AutoClose("quit")
    static ChromeDriver browser;

    @BeforeAll
    static void start() {
        ChromeOptions options = new ChromeOptions()
                .setBinary(
                        program("chromium", "chromium-browser", "google-chrome").toFile())
                // The sandbox cannot start as root, and the browser reaches nothing but the sample.
                .addArguments(
                        "--headless",
                        "--no-sandbox",
                        "--disable-dev-shm-usage",
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
        browser = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(program("chromedriver").toFile())
                        .build(),
                options);
        browser.manage().timeouts().implicitlyWait(Duration.ofSeconds(30));
        sample = new Instance(data);
    }

    @BeforeEach
    void open() {
        browser.get(sample.url("/"));
    }

    @Test
    void shortensALinkThatCanBeFollowed() {
        submit("#url", sample.url("/?q=<b>a b</b>"));
        text("#short-url", link -> link.matches(".*/s/\\w{7}"));
        find("#short-url").click();

        await().untilAsserted(
                        () -> assertThat(browser.getCurrentUrl()).isEqualTo(sample.url("/?q=%3Cb%3Ea%20b%3C/b%3E")));
    }

    @Test
    void saysWhatIsWrongWithInput() {
        submit("#url", "javascript:alert(1)");
        submit("#snowflake", "9".repeat(19));

        assertThat(text("#shorten .error")).contains("must begin with http://");
        assertThat(text("#decode .error")).contains("above the largest ID");
    }

    @Test
    void decodesAnIdThatAJavaScriptNumberWouldRound() {
        long id = SnowflakeLayout.TWITTER.firstIdAt(Instant.parse("2027-01-02T03:04:05.678Z")) | 513 << 12 | 7;
        submit("#snowflake", " " + id + " ");

        assertThat(text("#time")).isEqualTo("2027-01-02T03:04:05.678Z");
        assertThat(text("#worker")).isEqualTo("513");
        assertThat(text("#sequence")).isEqualTo("7");
        assertThat(text("#bits .worker")).isEqualTo("1000000001");
        assertThat(Long.parseLong(text("#bits"), 2)).isEqualTo(id);
    }

    @Test
    void followsWhatOtherClientsDraw() {
        assertThat(text("#generator-order .state")).isEqualTo("ok");
        sample.ids("order", 123);
        String issued = sample.state("order").get("issued").asString();

        text("#generator-order dl", facts -> facts.replace(",", "").contains("Issued\n" + issued + "\n"));
    }

    @ParameterizedTest
    @CsvSource({"desktop, 1280, 660", "phone, 360, 1900"})
    void drawsFromEachGeneratorAndFitsTheScreen(String device, int width, int height) throws IOException {
        browser.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
        submit("#url", "https://example.com/a/long/address");

        assertThat(draw("default", 1)).matches("\\d{19}");
        assertThat(draw("order", 1000)).matches("\\d+ … \\d+");
        assertThat(draw("invoice", 1)).startsWith("INV-");
        assertThat(draw("link", 1)).hasSize(7);
        assertThat(text("#worker"))
                .isEqualTo(sample.state("default").get("workerId").asString());
        assertThat((Long) browser.executeScript("return document.documentElement.scrollWidth"))
                .isLessThanOrEqualTo(width);
        String issued = sample.state("link").get("issued").asString();
        text("#generator-link dl", facts -> facts.contains("Issued\n" + issued + "\n"));
        Files.write(Path.of("target", device + ".png"), browser.getScreenshotAs(OutputType.BYTES));
    }

    private static String draw(String generator, int count) {
        find("#generator-" + generator + " button[value='" + count + "']").click();
        return text("#generator-" + generator + " output");
    }

    private static void submit(String input, String text) {
        find(input).sendKeys(text, Keys.ENTER);
    }

    private static String text(String selector) {
        return text(selector, text -> !text.isEmpty());
    }

    /** Waits until an element's text is as expected. */
    private static String text(String selector, Predicate<String> expected) {
        return await(selector)
                .atMost(Duration.ofSeconds(30))
                .until(() -> find(selector).getText(), expected);
    }

    private static WebElement find(String selector) {
        return browser.findElement(By.cssSelector(selector));
    }

    private static Path program(String... names) {
        return Stream.of(names)
                .flatMap(name -> Machine.programs(name).stream())
                .findFirst()
                .orElseThrow(() -> Machine.missing(
                        "No " + names[0] + " to test the page in. Install the packages chromium and chromium-driver."));
    }
}
