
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
    if (following) timeline.scrollTop = timeline.scrollHeight;
  };
  for (const type of ["wheel", "touchmove", "keydown"]) timeline.addEventListener(type, lookAway, { passive: true });
  for (const id of ["messages-sidebar", "history-older"]) document.getElementById(id).addEventListener("click", lookAway, true);
  timeline.addEventListener("pointerdown", (event) => (following = Boolean(newest()?.contains(event.target))), true);
  timeline.addEventListener("scroll", follow);
  new ResizeObserver(follow).observe(list);
}
