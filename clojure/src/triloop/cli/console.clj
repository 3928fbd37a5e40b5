(ns triloop.cli.console
  "What a person sees: answers on standard output, and all else on standard error."
  (:require
   [clojure.string :as str]
   [triloop.support.json :as json]
   [triloop.support.text :as text :refer [say]])
  (:import
   (java.io PrintStream)))

(defn terminal?
  "The JVM cannot tell, so the launcher names the streams that are terminals."
  [stream]
  (str/includes? (str (System/getenv "TRILOOP_TERMINALS")) (name stream)))

(defn- escape-controls [text]
  (str/replace text #"[\x00-\x08\x0b-\x1f\x7f-\x9f]" #(format "\\u%04X" (int (first %)))))

(defn- send-to [stream text]
  (let [^PrintStream out (case stream :stdout System/out :stderr System/err)
        content (text/to-utf-8 text)]
    (.write out content 0 (alength content))
    (not (.checkError out))))

(defn write
  "False if the stream is closed or full.
  A model's text must not be able to move the cursor or retitle the window."
  [stream text]
  (send-to stream (cond-> text (terminal? stream) escape-controls)))

(defn control
  "Our own escape sequences, for the terminal."
  [sequences]
  (send-to :stderr sequences))

(defn output-gone? []
  (.checkError System/out))

(defn write-json [value]
  (write :stdout (str (json/to-text value) "\n")))

(defn complain [message]
  (write :stderr (str "agent: " message "\n")))

(defn- describe [{:keys [message] :as event}]
  (case (:event event)
    "retry" [(say :show.retry event)]
    ("tool" "denial") (when (:cause event) [(say :show.cause event)])
    "request" (when-not (= "step" (:purpose event)) [(say :show.request event)])
    "reply" (when (:error event) [(say :show.error event)])
    "message" (concat (when (seq (:content message)) [(say :show.message message)])
                      (map #(say :show.call (:function %)) (:tool_calls message)))
    nil))

(defn create [verbose?]
  (atom {:verbose? verbose? :mid-line? false :streamed? false}))

(defn listen
  "Listens at the `emit` seam."
  [console event]
  (case (:event event)
    "text" (do (write :stderr (:text event))
               (swap! console assoc :mid-line? true))
    (when-let [lines (seq (describe event))]
      (let [end-line #(assoc % :streamed? (:mid-line? %) :mid-line? false)
            {:keys [streamed? verbose?]} (swap! console end-line)]
        (when streamed? (write :stderr "\n"))
        (when verbose? (write :stderr (str/join (map #(str % "\n") lines))))))))

(defn show [console {:keys [stop answer error] :as result} json?]
  (let [seen-already? (and (:streamed? @console) (terminal? :stdout) (terminal? :stderr))]
    (cond
      json? (write-json result)
      (nil? answer) (complain (or (:message error) (say (keyword (str "stop." stop)))))
      (not seen-already?) (write :stdout (str answer "\n")))
    (doseq [call (:pending result) :when (not json?)]
      (complain (say :show.pending (update call :arguments json/encode))))
    (when (str/includes? (str answer) "<tool_call>")
      (complain (say :hint.parser)))))
