(ns triloop.tools.mcp.server
  "A server, which the agents of one process share. It starts when needed, and again if it dies."
  (:require
   [triloop.stop :as stop]
   [triloop.support.workers :as workers]
   [triloop.tools.mcp.rpc :refer [bounds]]
   [triloop.tools.mcp.session :as session :refer [after]]
   [triloop.tools.mcp.stdio :as stdio]
   [triloop.tools.mcp.streamable :as streamable]))

(def ^:private servers
  "From a server's settings to an atom of its `:session`, or of the `:stop` of its last start."
  (atom {}))

(defn- start [{:keys [url startup_timeout_s] :as settings}]
  (let [connect #((if url streamable/connect stdio/connect) settings)]
    (assoc (stop/attempt #(hash-map :session (session/open connect startup_timeout_s)))
           :rests-until (after (:rest_s bounds)))))

(defn current
  "Gives the `:session` or a `:stop`. A failed start is not tried again at once, or every job
  would wait."
  ([settings] (current settings nil))
  ([settings expired]
   (let [state (get (swap! servers update settings #(or % (atom nil))) settings)]
     (locking state
       (let [{:keys [session stop rests-until]} @state]
         (if (or (and session (not (identical? session expired)) ((:open? (:transport session))))
                 (and stop (< (after 0) rests-until)))
           @state
           (reset! state (start settings))))))))

(defn call
  "A call is sent again only if the server turned it away, not knowing the session."
  [settings tool arguments]
  (let [deadline (after (:timeout_s settings))
        attempt #(if-let [session (:session %)] (session/call session tool arguments deadline) %)
        before (current settings)
        outcome (attempt before)]
    (if (and (:session before) (= "expired" (:code (:stop outcome))))
      (attempt (current settings (:session before)))
      outcome)))

(defn close-all []
  (workers/each #((:close (:transport %))) (keep (comp :session deref) (vals @servers))))
