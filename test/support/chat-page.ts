// The console's chat page, as a person uses it.

/** Each as `Name: text`. */
export const linesOf = (page) =>
  page
    .locator('.message')
    .evaluateAll((messages) =>
      messages.map((message) =>
        ['.message-sender', '.message-content']
          .map((part) => message.querySelector(part).textContent)
          .join(': '),
      ),
    );

export async function say(page, text) {
  await page.getByLabel('Message', { exact: true }).fill(text);
  await page.keyboard.press('Enter');
}
