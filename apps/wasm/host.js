// The one function that the engine imports. Emscripten links this file into the module's loader.
mergeInto(LibraryManager.library, {
  bouton_progress: function (task, done, total) {
    Module["onProgress"](UTF8ToString(task), done, total);
  },
});
