// Operates the "View options" menu of a picture.

/** Toggles the checkbox `name` in the menu, and closes the menu. */
export async function toggleViewOption(app, name) {
  await app.press("View options");
  await app.root.getByRole("checkbox", { name, exact: true }).click();
  await app.pressKeys("Escape");
}
