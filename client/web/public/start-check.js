// Shows a message where the page's script did not arrive or this browser cannot run it. Browsers of any age must parse this.
addEventListener("load", function () {
  const message = document.getElementById("unstarted");
  if (!message) return;
  message.hidden = false;
  if (/[?&](kiosk|wall)\b/i.test(location.search)) setTimeout(location.reload.bind(location), 30000);
});
