(ns triloop.cli.terminal
  "What a person types: questions, with editing and history, and approvals."
  (:require
   [clojure.string :as str]
   [triloop.cli.console :as console]
   [triloop.cli.editor :as editor]
   [triloop.support.cancel :refer [*cancelled?*]]
   [triloop.support.json :as json]
   [triloop.support.text :as text :refer [say]])
  (:import
   (java.io IOException)
   (java.lang ProcessBuilder$Redirect)))

(def ^:private paste-gap-ms
  "Nobody types on this soon after Enter."
  20)

(defn present? []
  (and (console/terminal? :stdin) (console/terminal? :stderr)))

(defn- stty [& words]
  (let [command (ProcessBuilder. ^java.util.List (cons "stty" words))]
    (-> command (.redirectInput ProcessBuilder$Redirect/INHERIT) .start .getInputStream slurp str/trim)))

(defn- typed
  "All that comes before the next pause. It only looks, so that no read outlives a cancel."
  []
  (loop [so-far []]
    (Thread/sleep (long paste-gap-ms))
    (if-let [more (seq (.readNBytes System/in (.available System/in)))]
      (recur (into so-far more))
      (text/from-utf-8 (byte-array so-far)))))

(defn- draw
  "The terminal saves and restores the cursor, since only it knows how wide a character is."
  [line prompt room]
  (let [[left right] (editor/view line room)]
    (console/control (str "\r" prompt left "\0337" right "\033[K\0338"))))

(defn- edit [history prompt room]
  (draw (editor/create history) prompt room)
  (loop [line (editor/create history)]
    (let [pressed (editor/split-keys (typed))
          line (reduce editor/press line pressed)]
      (cond
        (or (:closed? line) @*cancelled?*) nil
        (:entered? line) (editor/text line)
        :else (do (when pressed (draw line prompt room))
                  (recur line))))))

(defn- key-by-key
  "Calls `work` while the terminal neither echoes nor collects lines, which it would cut."
  [work]
  (let [mode (stty "-g")]
    (try
      (stty "-icanon" "-echo" "min" "1")
      (work)
      (catch IOException _hung-up nil)
      (finally
        (stty mode)))))

(defn read-question
  "One line, or all the lines of a paste. Gives nil at Ctrl-D and on a cancel."
  [history]
  (let [columns (some->> (stty "size") (re-find #"[1-9]\d+$") parse-long)]
    (key-by-key
      #(do (console/control "\033[?2004h") ; the terminal is to mark a paste
           (let [question (edit history "> " (- (or columns 80) 3))]
             (console/control "\033[?2004l\r\033[K")
             (console/write :stderr (str "> " question "\n"))
             question)))))

(defn- read-answer
  "The first line that is typed."
  []
  (while (zero? (.available System/in))
    (Thread/sleep (long paste-gap-ms)))
  (first (str/split-lines (text/from-utf-8 (.readNBytes System/in (.available System/in))))))

(defn approve
  "Asks the person at the terminal, one call at a time. With no terminal, the answer is no."
  [tool-name arguments]
  (and (present?)
       (locking System/in
         (key-by-key typed) ; what was typed before the prompt is no answer
         (console/write :stderr (say :show.approve {:name tool-name
                                                    :arguments (json/encode arguments)}))
         (contains? #{"y" "yes"} (text/lower (text/trim (str (read-answer))))))))
