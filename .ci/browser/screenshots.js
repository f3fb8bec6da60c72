// Draws the pictures in the manuals. pngquant shrinks each to 256 colours.

import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { move, paste, reaches } from "./breakthrough.js";
import { DESKTOP, launch, press, sees, visit } from "./harness.js";

const browser = await launch();

async function picture(path, commandLine, colorScheme, pose) {
  const { page, close } = await visit(browser, commandLine, { ...DESKTOP, colorScheme });
  try {
    await pose(page);
    await page.mouse.move(0, 0);
    const file = fileURLToPath(new URL(`../../${path}`, import.meta.url));
    execFileSync("pngquant", ["--strip", "--nofs", "--force", "--output", file, "-"], { input: await page.screenshot() });
  } finally {
    await close();
  }
}

const BREAKTHROUGH = "breakthrough gui -seed 1 -nodes 20000";

const REVIEWED_GAME = `[White "You"] [Seat "White"] [Level "5"]
1. d2-d3 d7-d6 2. b2-b3 b7-b6 3. g2-h3 e7-e6 4. e2-e3 d6-d5 5. c2-c3 c7-d6 6. a2-a3 a7-a6 7. h2-g3 a6-a5
8. f2-f3 d8-e7 9. e3-d4 f7-f6 10. d3-e4 g7-g6 11. e4xd5 f8-f7 12. d5xe6 f7xe6 13. f3-e4 e8-f7 14. b3-a4 b6-c5
15. d4xc5 d6xc5 16. c3-d4 c5xd4 17. e4-f5 g6xf5 18. a3-b4 a5xb4 19. g3-f4 h7-h6 20. a4-a5 h8-g7 0-1`;

await picture("breakthrough/docs/game.png", BREAKTHROUGH, "light", async (page) => {
  await press(page, "Medium");
  for (let turn = 0; turn < 9; turn++) {
    await press(page, "Hint");
    await sees(page, "#detail", "Hint:");
    const [, from, to] = (await page.textContent("#detail")).match(/Hint: (\w\d).(\w\d)/);
    await move(page, from, to);
    await reaches(page, 2 * turn + 2);
  }
  await press(page, "Hint");
  await sees(page, "#detail", "Hint:");
});

await picture("breakthrough/docs/review.png", BREAKTHROUGH, "light", async (page) => {
  await paste(page, REVIEWED_GAME);
  await press(page, "Review this game");
  await page.locator("#turning button", { hasText: "c3–d4" }).click();
});

await picture("breakthrough/docs/puzzle.png", BREAKTHROUGH, "light", async (page) => {
  await press(page, "Puzzle");
  await sees(page, "#headline", "a win in 3");
  await page.locator(".movable").last().click();
  await page.locator(".target").first().click();
  await sees(page, "#reason", "is taken back");
});

await picture("breakthrough/docs/ai-ai.png", BREAKTHROUGH, "dark", async (page) => {
  await press(page, "Console");
  await press(page, "AI-AI");
  await page.getByLabel("White's level").selectOption("Hard");
  await press(page, "Watch");
  await page.locator("#moves li").nth(30).waitFor();
});

await picture("battleship/docs/game.png", "battleship -gui -seed 3 -level medium", "light", async (page) => {
  await press(page, "Ready");
  await sees(page, "#headline", "Your shot");
  for (let shots = 0; shots < 20; shots++) {
    await press(page, "Hint");
    await page.click(".hinted");
    await page.locator("#lower :is(.hit, .miss)").nth(shots).waitFor();
  }
  await press(page, "Odds");
});

await picture("battleship/docs/review.png", "battleship -gui -seed 3", "light", async (page) => {
  await press(page, "Ready");
  await sees(page, "#headline", "Your shot");
  for (let shots = 0; !/win/.test(await page.textContent("#headline")); shots++) {
    const careless = shots % 6 === 5;
    if (!careless) await press(page, "Hint");
    await page.locator(careless ? "#upper [role=gridcell]:not(.hit, .miss)" : ".hinted").first().click();
    await page.locator("#upper :is(.hit, .miss)").nth(shots).waitFor();
    await sees(page, "#headline", /Your shot|win/);
  }
  await press(page, "Review");
});

await browser.close();
