(ns triloop.support.secrets
  "Blanking the key and other secrets. All that leaves an agent passes through here.
  A short secret, such as the key \"ollama\", is blanked in diagnostics but spoils no message."
  (:require
   [clojure.string :as str]
   [clojure.walk :as walk]
   [triloop.support.fixtures :refer [limits]]
   [triloop.support.json :as json]
   [triloop.support.text :as text :refer [say]]))

(def ^:private shortest-stump 4)

(defn- spellings
  "As it is, and as in a URL or in JSON."
  [secret]
  (let [quoted (json/encode secret)
        escaped (subs quoted 1 (dec (count quoted)))]
    [secret
     (str/replace secret #"[^\w.~-]" #(format "%%%02X" (int (first %))))
     escaped
     (str/replace escaped "/" "\\/")]))

(defn create
  "The longest spelling is first, since it may hold another."
  [secrets]
  (let [spelled #(sort-by count > (set (mapcat spellings %)))
        long-ones (spelled (filter #(>= (text/length %) (:secret_chars limits)) secrets))]
    {:all (spelled (remove empty? secrets))
     :long long-ones
     :starts (vec (set (map #(subs % 0 shortest-stump) long-ones)))}))

(defn- begun
  "How many characters before `end` are the start of a secret."
  [^String text end secrets]
  (reduce max 0 (for [^String secret secrets
                      size (range 1 (inc (min (count secret) end)))
                      :when (.regionMatches text (int (- end size)) secret 0 (int size))]
                  size)))

(defn- blank [text secrets]
  (let [text (reduce #(str/replace %1 %2 "***") text secrets)
        cut-at (str/last-index-of text (say :tool.cut))
        stump (if cut-at (begun text cut-at secrets) 0)]
    (if (>= stump shortest-stump)
      (str (subs text 0 (- cut-at stump)) "***" (subs text cut-at))
      text)))

(defn in-diagnostic [text secrets]
  (blank text (:all secrets)))

(defn- blank-arguments
  "A secret that stood there as a number leaves broken JSON, which no history may hold."
  [text secrets]
  (let [blanked (blank text secrets)]
    (if (or (= blanked text) (json/decode-or-nil blanked)) blanked "{}")))

(defn- walked [value secrets]
  (let [visit #(cond (string? %) (blank % secrets)
                     (keyword? %) (keyword (blank (json/key-name %) secrets))
                     (and (map? %) (string? (:arguments %))) (update % :arguments blank-arguments secrets)
                     :else %)]
    (walk/prewalk visit value)))

(defn- suspect?
  "Whether any text in it has the start of a secret. To look is cheaper than to rebuild."
  [value starts]
  (cond
    (string? value) (some #(.contains ^String value %) starts)
    (keyword? value) (suspect? (json/key-name value) starts)
    (coll? value) (reduce #(when (suspect? %2 starts) (reduced true)) nil value)))

(defn in-data [value {secrets :long :keys [starts]}]
  (cond-> value (and (seq secrets) (suspect? value starts)) (walked secrets)))

(defn- in-event [event secrets]
  (into {} (for [[k value] event]
             [k ((if (#{:error :cause :reason} k) in-diagnostic in-data) value secrets)])))

(defn in-turn
  "Blanks what a turn leaves behind: its result, and what is stored."
  [conversation secrets]
  (let [left (select-keys conversation [:turn :paused :news :result])
        {:keys [turn paused result] :as clean} (in-data left secrets)]
    (cond-> (merge conversation clean)
      (not paused) (update :history #(conj (pop %) turn))
      (:error result) (update-in [:result :error :message] in-diagnostic secrets))))

(def ^:dynamic *held*
  "Streamed text that may be the start of a secret. Each turn has its own."
  (atom ""))

(defn wrap-emit [emit secrets]
  (fn [{piece :text :as event}]
    (let [text (in-data (str @*held* piece) secrets)
          ready (cond-> (count text) piece (- (begun text (count text) (:long secrets))))]
      (reset! *held* (subs text ready))
      (when (pos? ready)
        (emit {:event "text" :text (subs text 0 ready)}))
      (when-not piece
        (emit (in-event event secrets))))))
