(ns triloop.tools.mcp.child
  "A server's process, and the watchdog that ends it when the agent ends, even by a kill."
  (:require
   [triloop.support.fixtures :as fixtures]
   [triloop.support.inputs :as inputs]
   [triloop.support.text :as text]
   [triloop.support.workers :as workers]
   [triloop.tools.mcp.rpc :refer [mcp]])
  (:import
   (java.io IOException)
   (java.lang ProcessBuilder$Redirect)
   (java.util List Map)
   (java.util.concurrent LinkedBlockingQueue)))

(def ^:private in-new-session
  "The JVM cannot start a process in a session of its own. Linux has setsid, and macOS has perl."
  "if command -v setsid >/dev/null; then exec setsid \"$@\"; fi
   exec perl -MPOSIX -e 'setsid; exec @ARGV' \"$@\"")

(defn- script ^Process [script-name words ^Map env]
  (let [source (fixtures/read-text (str "mcp-" script-name ".sh"))
        command (into ["/bin/sh" "-c" in-new-session "sh" "/bin/sh" "-c" source "sh"] words)
        builder (ProcessBuilder. ^List command)]
    (doto (.environment builder) .clear (.putAll env))
    (.start (.redirectError builder ProcessBuilder$Redirect/DISCARD))))

(defn- write-all [^Process process ^LinkedBlockingQueue outbox]
  (try
    (with-open [pipe (.getOutputStream process)]
      (doseq [^bytes line (take-while bytes? (repeatedly #(.take outbox)))]
        (doto pipe (.write line) .flush)))
    (catch IOException _server-has-gone nil)))

(defn start [{:keys [cwd command args env]}]
  (let [inherited (select-keys (System/getenv) (:inherited mcp))
        process (script "launch" (into [cwd command] args) (merge inherited env))
        outbox (LinkedBlockingQueue.)]
    (workers/start #(write-all process outbox))
    {:process process
     :outbox outbox
     :watchdog (script "watchdog" [(str (.pid process))] inherited)}))

(defn send-line
  "Never waits, even for a server that has stopped reading."
  [{:keys [^LinkedBlockingQueue outbox]} line]
  (.offer outbox (text/to-utf-8 (str line "\n"))))

(defn lines [{:keys [^Process process]} most-bytes]
  (inputs/lines (.getInputStream process) most-bytes))

(defn end
  "Returns when the server has gone, which the watchdog sees to within about two seconds."
  [{:keys [^Process process ^Process watchdog ^LinkedBlockingQueue outbox]}]
  (.offer outbox ::end)
  (.close (.getOutputStream watchdog))
  (.waitFor process))
