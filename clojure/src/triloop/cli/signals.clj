(ns triloop.cli.signals
  "SIGINT and SIGTERM cancel what runs. Only the command line listens: the library never does."
  (:require
   [triloop.support.fixtures :refer [limits]]
   [triloop.support.workers :as workers])
  (:import
   (sun.misc Signal SignalHandler)))

(defn- on [signal-name act]
  (Signal/handle (Signal. signal-name) (reify SignalHandler (handle [_ _] (act)))))

(defn- halt-soon
  "In case nobody reads the output."
  []
  (Thread/sleep (long (* 1000 (:exit_s limits))))
  (.halt (Runtime/getRuntime) 1))

(defn listen
  "Gives the atoms `:cancel` and `:ending?`. A signal ends the program, except that a chat
  outlives SIGINT."
  [chat?]
  (let [{:keys [cancel ending?] :as signals} {:cancel (atom false) :ending? (atom false)}
        end #(do (reset! ending? true) (reset! cancel true) (workers/start halt-soon))]
    (on "INT" (if chat? #(reset! cancel true) end))
    (on "TERM" end)
    signals))

(defn renew
  "Forgets a SIGINT that has ended a turn of the chat."
  [{:keys [cancel ending?]}]
  (swap! cancel (fn [_] @ending?)))
