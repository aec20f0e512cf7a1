"""What is wrong with a page for somebody on a phone, with poor sight, or with a screen reader."""

from axe_playwright_python.base import AXE_SCRIPT

_AXE = """async ([within, runOnly]) => {
  const options = { resultTypes: ["violations"], preload: false, runOnly: runOnly ?? undefined };
  const { violations } = await axe.run(within ?? document, options);
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 150)}`);
}"""
_TOO_WIDE = """() => [...document.querySelectorAll("html, dialog[open], :popover-open, #scroller, #your-move")]
  .filter((box) => box.scrollWidth > Math.min(box.clientWidth, screen.width))
  .map((box) => `scrolls sideways: ${box.id || "the page"}`)"""


def faults(page, within=None):
    """In both themes, which differ only in their colours."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    page.emulate_media(color_scheme="dark")
    found = page.evaluate(_TOO_WIDE) + page.evaluate(_AXE, [within, None])
    page.emulate_media(color_scheme="light")
    return found + [f"light {each}" for each in page.evaluate(_AXE, [within, ["color-contrast", "link-in-text-block"]])]
