// LWE, CBD, Keccak and UART: the numbers on the page against the model, and bad input.
import { createHash } from "node:crypto";
import { noted } from "../../kit/model/trace.ts";
import { EXAMPLE, runExchange } from "../../kit/traces/kem/exchange.ts";
import { withModel } from "./model.ts";
import { button, choose, expect, lens, position, readTable, test } from "./site.ts";

const picture = (page) => page.getByRole("region", { name: "Picture" });
const shake = (name, bytes, outputLength) =>
  new Uint8Array(createHash(name, { outputLength }).update(bytes).digest());

test("the lattice's point moves by mouse and by keyboard, and skewed arrows lose it", async ({
  page,
  open,
}) => {
  await open("/lwe");
  await expect(picture(page)).toContainText("Rounding finds the nearest point");
  await choose(page, "skewed");
  await expect(picture(page)).toContainText("Rounding misses the nearest point");
  const plane = page.getByRole("application");
  const { x, y, width, height } = await plane.boundingBox();
  await page.mouse.move(x + 20, y + 20);
  await page.mouse.down();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.up();
  await expect(lens(page)).toContainText("(12.0, 11.0)");
  await plane.press("ArrowUp");
  await expect(lens(page)).toContainText("(12.0, 11.5)");
});

test("t is A·s + e, and elimination finds s until there is noise", async ({ page, open }) => {
  await open("/lwe?scene=2&table=1&q=97&s=2+0+-1");
  const { A, s, e, t } = await readTable(page);
  const sums = A.map(
    (row, i) => row.split(" ").reduce((sum, a, j) => sum + a * s[j], Number(e[i]) + 970) % 97,
  );
  expect([s, t]).toEqual([["2", "0", "-1"], sums.map(String)]);
  await page.keyboard.press("PageDown");
  await page.keyboard.press("End");
  await expect(picture(page)).toContainText("s = (2, 0, −1): the secret is found");
  await choose(page, "on");
  await expect(picture(page)).toContainText("and s is (2, 0, −1)");
});

test("a real key's t is A·s + e in every position", async ({ page, open }) => {
  await open("/lwe?scene=2&size=real&step=2&table=1");
  const table = await readTable(page);
  const { trace } = await withModel((model) =>
    model.trace("keyGen", EXAMPLE.set, EXAMPLE.d, EXAMPLE.z),
  );
  expect(table.e).toEqual(noted(trace, "e")[2].map(String));
  expect(table.t).toEqual(
    table.e.map((e, at) => String((Number(e) + Number(table["A times s"][at])) % 3329)),
  );
});

test("the dial at real size shows the model's values", async ({ page, open }) => {
  await open("/lwe?scene=5&table=1");
  const { traces } = await withModel((model) =>
    runExchange(model.trace.bind(model), { ...EXAMPLE, flip: undefined }),
  );
  const table = await readTable(page);
  expect(table).toMatchObject({
    v: noted(traces.decaps, "v_prime").map(String),
    w: noted(traces.decaps, "w").map(String),
  });
  expect(table["read as"]).toEqual(table.bit);
});

test("the standard's settings never fail in a sample, and harder compression does", async ({
  page,
  open,
}) => {
  await open("/lwe?scene=7&eta=2");
  await expect(lens(page)).toContainText("at most 1 in 2165.1");
  await expect(lens(page)).toContainText("counted0 in 10,240 bits");
  await page.getByLabel("Bits of v").fill("1");
  await expect(lens(page)).toContainText(/expected232\.7.*counted2\d\d in 10,240 bits/);
});

test("CBD's and the rejection sampler's numbers are the model's", async ({ page, open }) => {
  const seed = [...Buffer.from("mine")];
  const [noise, uniform] = await withModel(async (model) => [
    await model.kernel("sample_cbd", 3, shake("shake256", Uint8Array.of(...seed, 0), 192)),
    await model.kernel("sample_uniform", shake("shake128", Uint8Array.of(...seed, 0, 0), 840), 256),
  ]);
  await open("/cbd?scene=3&cycle=end&table=1");
  await page.getByLabel("Seed").fill("mine");
  await expect.poll(async () => (await readTable(page)).stored).toEqual(noise.map(String));
  await open("/cbd?scene=4&cycle=end&table=1&seed=mine");
  await expect(page.getByRole("columnheader", { name: "candidate" })).toBeVisible();
  const table = await readTable(page);
  expect(table.candidate.filter((_, at) => table["kept as"][at] !== "dropped")).toEqual(
    uniform.map(String),
  );
});

test("a bit of CBD's input is flipped by keyboard", async ({ page, open }) => {
  await open("/cbd?cycle=2");
  await page.getByLabel("Your own bytes").fill("0xC7 01");
  await expect(lens(page)).toContainText("x = 1 + 1 = 2");
  await page.getByRole("application").press("ArrowRight");
  await page.keyboard.press("Enter");
  await expect(lens(page)).toContainText("x = 0 + 1 = 1");
  await expect(page.getByLabel("Your own bytes")).toHaveValue(/^c60100/);
});

test("Keccak's five stops share a cycle, and one bit becomes eleven", async ({ page, open }) => {
  await open("/keccak?scene=2&wave=1");
  await expect(picture(page)).toContainText("1 of 1600 bits differs");
  for (const letter of "θρπχι") {
    await page.keyboard.press("ArrowRight");
    await expect(position(page)).toHaveText(`cycle 0, after ${letter}`);
    if (letter === "θ") await expect(picture(page)).toContainText("11 of 1600 bits differ");
  }
  await page.keyboard.press("ArrowRight");
  await expect(page.getByRole("img", { name: /^In cycle 1, round_q is 1/ })).toBeVisible();
});

test("the sponge's output is the model's on each side of a block's edge", async ({
  page,
  open,
}) => {
  await open("/keccak?scene=5&cycle=end&text=é");
  await withModel(async (model) => {
    for (const [size, padding] of [
      [134, "06, 0 zeros, 80"],
      [135, "1 byte: 06 xor 80 = 86"],
      [136, "06, 134 zeros, 80"],
    ]) {
      await page.getByLabel("Bytes in").fill(String(size));
      const digest = await model.kernel("sponge", "SHA3-256", Buffer.alloc(size, "é"), 0, 32);
      await expect(picture(page)).toContainText(Buffer.from(digest).toString("hex"));
      await expect(lens(page)).toContainText(padding);
    }
  });
});

test("a UART steps by looks, and breaks past a 5% mismatch", async ({ page, open }) => {
  await open("/uart?cycle=0&text=A");
  await expect(lens(page)).toContainText("nothing yet");
  for (let look = 0; look < 10; look++) await button(page, "Step forward").click();
  await expect(lens(page)).toContainText("9.50 bits in");
  await button(page, "Table").click();
  expect((await readTable(page)).level.join("")).toBe("0100000101");
  await page.keyboard.press("PageDown");
  await expect(lens(page)).toContainText("arrived whole");
  await page.getByLabel("Receiver’s clock").fill("6");
  await expect(lens(page)).toContainText("The message is broken");
});

test("the round trip returns the model's NTT, and steps by byte and bit", async ({
  page,
  open,
}) => {
  await open("/uart?scene=3&cycle=0&table=1");
  const transformed = await withModel((model) =>
    model.kernel(
      "ntt",
      Array.from({ length: 256 }, (_, at) => 13 * at),
    ),
  );
  const packed = BigInt(`0x${(await readTable(page))["to PC"].toReversed().join("")}`);
  expect(transformed.map((_, at) => Number((packed >> BigInt(12 * at)) & 0xfffn))).toEqual(
    transformed,
  );
  await expect(lens(page)).toContainText("6,666,289 cycles");
  await button(page, "Step forward").click();
  await choose(page, "bit");
  await button(page, "Step forward").click();
  await expect(position(page)).toHaveText("cycle 9,548");
});

test("costs follow the rate, the wait and the batch", async ({ page, open }) => {
  await open("/uart?scene=5&table=1&job=key&baud=1M&usb=2");
  const { batch, total } = await readTable(page);
  expect([batch[2], total[2]]).toEqual(["batch of 4", (12_480 + 63.16 + 500).toFixed(2)]);
  await open("/uart?scene=6&job=key");
  await expect(lens(page)).toContainText("It breaks even at 2.33 Mbaud");
  await page.getByLabel("Batch").fill("1");
  await expect(lens(page)).toContainText("No rate would be enough");
});

for (const [route, label, good, bad, message] of [
  ["/lwe?scene=4", "Prime q", "19", "21", "21 is not prime: it is 3 × 7"],
  ["/lwe?scene=4", "Secret s", "0 1 1", "0 1", "has 3 numbers"],
  ["/cbd", "Your own bytes", "0x00 0F", "000", "odd number"],
  ["/keccak?format=hex", "Message", "AB cd", "ab cx", "“x” is not a hex digit"],
  ["/keccak?scene=6", "Bytes out", "170", "99999", "from 1 to 4096"],
  ["/uart", "Baud", "9600", "0", "must be from 9,600"],
  ["/uart?scene=5", "USB wait, ms", "1,5", "soon", "must be a number"],
  ["/kem?scene=5", "Flip bit", "77", "8704", "from 0 to 8703"],
]) {
  test(`${label} on ${route}: nonsense gets a message, and no result`, async ({ page, open }) => {
    const shown = () => page.locator(".stage > :nth-child(2), .side").allTextContents();
    await open(`${route}${route.includes("?") ? "&" : "?"}table=1`);
    await page.getByLabel(label, { exact: true }).fill(good);
    await page.waitForURL((url) =>
      [...new URLSearchParams(url.hash.split("?")[1]).values()].includes(good),
    );
    await page.reload();
    await page.locator(".data-table").waitFor();
    const before = await shown();
    await page.getByLabel(label, { exact: true }).fill(bad);
    await expect(page.getByRole("alert")).toContainText(message);
    await expect(lens(page)).toBeEmpty();
    await expect(page.locator(".data-table")).toHaveCount(0);
    await page.getByLabel(label, { exact: true }).fill(good);
    await expect.poll(shown).toEqual(before);
  });
}
