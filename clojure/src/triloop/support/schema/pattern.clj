(ns triloop.support.schema.pattern
  "Matches a pattern without backtracking, which is what lets a regular expression hang.

  Each piece takes all the places in the text where it may start, and gives those where it may end."
  (:require
   [triloop.support.schema.scope :as scope]))

(defmulti ^:private ends (fn [_search _starts [kind]] kind))

(defn- after [search starts piece]
  (scope/spend! (:scope search) (count starts))
  (if (empty? starts) starts (ends search starts piece)))

(defmethod ends :char [{:keys [text]} starts [_ allows?]]
  (into #{} (keep #(when (some-> (get text %) allows?) (inc %))) starts))

(defmethod ends :anchor [{:keys [text]} starts [_ holds?]]
  (into #{} (filter #(holds? text %)) starts))

(defmethod ends :ahead [search starts [_ piece wanted]]
  (into #{} (remove #(= wanted (empty? (after search #{%} piece)))) starts))

(defmethod ends :either [search starts [_ branches]]
  (let [step #(if (empty? %1) (reduced %1) (after search %1 %2))]
    (into #{} (mapcat #(reduce step starts %)) branches)))

(defmethod ends :repeat [search starts [_ piece least most]]
  (loop [reached #{}
         fresh starts
         n 0]
    (let [reached (if (>= n least) (into reached fresh) reached)]
      (if (or (empty? fresh) (= n most))
        reached
        (recur reached (into #{} (remove reached) (after search fresh piece)) (inc n))))))

(defn found? [pattern ^String text scope]
  (let [codes (vec (.toArray (.codePoints text)))]
    (seq (after {:text codes :scope scope} (set (range (inc (count codes)))) pattern))))
