for (const box of document.querySelectorAll("input")) {
  const show = () => {
    for (const layer of document.querySelectorAll(`main .${box.value}`)) layer.classList.toggle("off", !box.checked);
  };
  box.addEventListener("change", show);
  addEventListener("pageshow", show); // a reload restores the boxes after this script has run
  show();
}

const tip = document.querySelector("#tip");

document.addEventListener("pointerover", ({ target }) => {
  for (const mark of document.querySelectorAll(".pointed")) mark.classList.remove("pointed");
  tip.hidden = !target.dataset.tip;
  if (tip.hidden) return;
  tip.textContent = target.dataset.tip;
  const [record, ...others] = target.dataset.records?.split(" ") ?? [];
  const marks = !record || others.length ? [target] : document.querySelectorAll(`[data-records~="${record}"]`);
  for (const mark of marks) mark.classList.add("pointed");
});

document.addEventListener("pointermove", ({ clientX, clientY }) => {
  const below = clientY + 20;
  tip.style.left = `${Math.max(0, Math.min(clientX + 12, innerWidth - tip.offsetWidth - 24))}px`;
  tip.style.top = `${below + tip.offsetHeight < innerHeight ? below : Math.max(0, clientY - tip.offsetHeight - 12)}px`;
});
