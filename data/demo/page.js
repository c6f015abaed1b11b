
// Added to the simulator's page. The newest message's buttons stay in view as it grows, until the reader looks away.
{
  const timeline = document.getElementById("channel-timeline");
  const list = document.getElementById("channel-message-list");
  const newest = () => [...list.querySelectorAll(":scope > [data-message-id]")].pop();
  let following = true;
  let followed = 0n;
  const lookAway = () => (following = false);
  const follow = () => {
    const id = BigInt(newest()?.dataset.messageId ?? 0);
    if (id > followed) [following, followed] = [true, id];
    if (following) timeline.scrollTo(0, timeline.scrollHeight);
    return following;
  };
  // The page scrolls by itself as it redraws, and shuts a menu that it has thereby put out of sight.
  const { get, set } = Object.getOwnPropertyDescriptor(Element.prototype, "scrollTop");
  Object.defineProperty(timeline, "scrollTop", { get, set: (top) => follow() || set.call(timeline, top) });
  window.addEventListener("scroll", follow, true);
  new ResizeObserver(follow).observe(list);

  for (const type of ["wheel", "touchmove", "keydown"]) timeline.addEventListener(type, lookAway, { passive: true });
  for (const id of ["messages-sidebar", "history-older"]) {
    document.getElementById(id).addEventListener("click", lookAway, true);
  }
  timeline.addEventListener("pointerdown", (event) => (following = Boolean(newest()?.contains(event.target))), true);
}
