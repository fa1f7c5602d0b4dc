// Mock course sites. Each function runs in the host page, and reproduces what that system's player does.

/** Moodle's SCORM 1.2 player. `initialValues` are the server's, and `saveUrl` receives the changed ones. */
export function installMoodle(initialValues, saveUrl) {
  const values = { "cmi.core.lesson_status": "not attempted", ...initialValues };
  let committedValues = { ...values };
  let isRunning = false;
  function commit() {
    // A value counts as committed even if the request fails.
    const changes = Object.entries(values).filter(([element, value]) => committedValues[element] !== value);
    committedValues = { ...values };
    try {
      const request = new XMLHttpRequest();
      request.open("POST", saveUrl, false);
      request.send(JSON.stringify(Object.fromEntries(changes)));
      return request.responseText === "true" ? "true" : "false";
    } catch {
      return String(navigator.sendBeacon(saveUrl, JSON.stringify(Object.fromEntries(changes))));
    }
  }
  window.API = {
    LMSInitialize: () => String((isRunning = true)),
    LMSGetValue: (element) => values[element] ?? "",
    LMSSetValue(element, value) {
      if (!isRunning || value.length > 4096) return "false";
      values[element] = value;
      return "true";
    },
    LMSCommit: () => (isRunning ? commit() : "false"),
    LMSFinish() {
      isRunning = false;
      if (values["cmi.core.lesson_status"] === "not attempted") values["cmi.core.lesson_status"] = "completed";
      return commit();
    },
  };
}

/** Open edX's player, which stores each value as it is set and never returns the status or the mode. */
export function installOpenEdx(initialValues, saveUrl) {
  const values = { ...initialValues };
  window.API = {
    LMSInitialize: () => "true",
    LMSGetValue: (element) => (/lesson_(status|mode)/.test(element) ? "" : (values[element] ?? "")),
    LMSSetValue(element, value) {
      values[element] = value;
      const request = new XMLHttpRequest();
      request.open("POST", saveUrl, false);
      request.send(JSON.stringify({ [element]: value }));
      return "true";
    },
    LMSCommit: () => "true",
    LMSFinish: () => "true",
  };
}

/** Runestone, which grades every report and sends no user id. The reports are in `sessionStorage.reports`. */
export function installRunestone() {
  window.addEventListener("message", ({ data, source }) => {
    const reports = JSON.parse(sessionStorage.reports ?? "[]");
    if (data.subject === "SPLICE.reportScoreAndState") sessionStorage.reports = JSON.stringify([...reports, data]);
    if (data.subject === "SPLICE.getState") {
      source.postMessage({ ...data, subject: "SPLICE.getState.response", state: reports.at(-1)?.state }, "*");
    }
  });
}
