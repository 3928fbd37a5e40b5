(ns triloop.storage.journal
  "A file of JSON lines that only grows: a header with its version, then one record a line."
  (:require
   [clojure.java.io :as io]
   [clojure.string :as str]
   [triloop.stop :as stop]
   [triloop.support.fixtures :as fixtures]
   [triloop.support.inputs :as inputs]
   [triloop.support.json :as json]
   [triloop.support.schema :as schema]
   [triloop.support.text :as text :refer [say]])
  (:import
   (java.io IOException RandomAccessFile)))

(def ^:private version 1)

(def ^:private record-schema
  (memoize #(get-in (fixtures/read-json (str "schemas/" % ".schema")) [:$defs :record])))

(defn header [kind]
  {:format (str "triloop-" kind) :version version})

(defn- decode [line]
  (try
    (inputs/parse-object line "")
    (catch clojure.lang.ExceptionInfo _ nil)))

(defn check-header [line path kind]
  (let [found (decode line)]
    (cond
      (not= (:format found) (:format (header kind)))
      (throw (stop/bad-input (say :file.foreign {:path path :kind kind})))

      (not= (:version found) version)
      (throw (stop/bad-input (say :file.newer
                                  {:path path :version (json/encode (:version found))})))

      :else found)))

(defn- record [path kind sound? [index line]]
  (let [record (decode line)]
    (if (and record (schema/fits? (record-schema kind) record) (sound? record))
      record
      (throw (stop/bad-input (say :file.damaged {:source (str path ", line " (inc index) ",")}))))))

(defn- begun?
  "False if not even the header was finished."
  [content first-line]
  (not (str/starts-with? first-line (text/trim (inputs/without-bom (text/from-utf-8 content))))))

(defn read-journal
  "Gives the `:records`. Throws for a damaged file, but a torn last line was never finished, and
  is left out. The next record goes at `:size`, after the `:prefix` that the file may lack."
  [path kind sound?]
  (let [content (if (.exists (io/file path)) (inputs/read-bytes path) (byte-array 0))
        first-line (json/encode (header kind))]
    (if (begun? content first-line)
      (let [numbered (vec (map-indexed vector (inputs/byte-lines content)))
            [[_ head] & lines] (remove (comp inputs/blank-line? second) numbered)
            [_ tail] (peek numbered)
            ended? (= (long \newline) (aget ^bytes content (dec (count content))))
            torn? (and (not ended?) (identical? tail (second (last lines))) (nil? (decode tail)))]
        (check-header head path kind)
        {:path path
         :records (mapv (partial record path kind sound?) (cond-> lines torn? butlast))
         :size (cond-> (count content) torn? (- (count tail)))
         :prefix (when-not (or ended? torn?) "\n")})
      {:path path :records [] :size 0 :prefix (str first-line "\n")})))

(defn append
  "The record is on the disk when this returns. The caller holds the lock."
  [{:keys [path size prefix]} record]
  (try
    (with-open [file (RandomAccessFile. (io/file path) "rw")]
      (doto file
        (.setLength size)
        (.seek size)
        (.write (text/to-utf-8 (str prefix (json/to-text record) "\n")))
        (-> .getFD .sync)))
    (catch IOException _
      (throw (stop/bad-input (say :file.unwritable {:path path}))))))
