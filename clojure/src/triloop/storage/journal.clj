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

(def ^:private versions {"conversation" #{1 2} "facts" #{1} "trace" #{1}})

(def ^:private record-schema
  (memoize #(get-in (fixtures/read-json (str "schemas/" % ".schema")) [:$defs :record])))

(defn header [kind]
  {:format (str "triloop-" kind) :version 1})

(defn- decode [line]
  (try
    (inputs/parse-object line "" json/decode)
    (catch clojure.lang.ExceptionInfo _ nil)))

(defn check-header [line path kind]
  (let [found (decode line)]
    (cond
      (not= (:format found) (:format (header kind)))
      (throw (stop/bad-input (say :file.foreign {:path path :kind kind})))

      (not ((versions kind) (:version found)))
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
  [lines first-line]
  (let [start (str/join (map (comp text/from-utf-8 second) (take 2 lines)))]
    (not (str/starts-with? first-line (text/trim (inputs/without-bom start))))))

(defn ends-a-line? [path]
  (with-open [file (RandomAccessFile. (io/file path) "r")]
    (or (zero? (.length file))
        (= (int \newline) (.read (doto file (.seek (dec (.length file)))))))))

(defn- read-lines
  "Each line's index, its bytes once shortened, and how many it had. Latin-1 keeps every byte."
  [path shorten]
  (try
    (with-open [in (io/reader (io/file path) :encoding "ISO-8859-1" :buffer-size 0x10000)]
      [(into [] (map-indexed #(vector %1 (.getBytes ^String (shorten %2) "ISO-8859-1") (count %2)))
             (line-seq in))
       (ends-a-line? path)])
    (catch IOException _
      (throw (stop/bad-input (say :input.unreadable {:source path}))))))

(defn device?
  "Or a pipe: it can be written to, but it keeps nothing, and reading it may never end."
  [path]
  (let [file (io/file path)]
    (and (.exists file) (not (.isFile file)) (not (.isDirectory file)))))

(defn read-journal
  "Gives the `:records`. Throws for a damaged file, but a torn last line was never finished, and
  is left out. The next record goes at `:size`, after the `:prefix` that the file may lack.
  `sound?` judges a record, and `shorten` takes out of a line what is not worth parsing."
  [path kind & {:keys [sound? shorten] :or {sound? any? shorten identity}}]
  (when (device? path)
    (throw (stop/bad-input (say :file.foreign {:path path :kind kind}))))
  (let [[numbered ended?] (when (.exists (io/file path)) (read-lines path shorten))
        [[_ head] & lines :as filled] (remove (comp inputs/blank-line? second) numbered)
        [_ tail tail-size] (peek numbered)
        first-line (json/encode (header kind))]
    (if (begun? filled first-line)
      (let [torn? (and (not ended?) (identical? tail (second (last lines))) (nil? (decode tail)))]
        (check-header head path kind)
        {:path path
         :records (mapv (partial record path kind sound?) (cond-> lines torn? butlast))
         :size (cond-> (.length (io/file path)) torn? (- tail-size))
         :prefix (when-not (or ended? torn?) "\n")})
      {:path path :records [] :size 0 :prefix (str first-line "\n")})))

(defn writing [path work]
  (try
    (work)
    (catch IOException _
      (throw (stop/bad-input (say :file.unwritable {:path path}))))))

(defn appending
  "Opens and tries the file now, so that no work is done for a record that cannot be stored.
  `work` is given a function that puts a record on the disk. The caller holds the lock."
  [{:keys [path size prefix]} work]
  (with-open [^RandomAccessFile file (writing path #(RandomAccessFile. (io/file path) "rw"))]
    (let [next-at (atom [size prefix])
          put #(let [[^long at] @next-at]
                 (doto file (.setLength at) (.seek at) (.write (text/to-utf-8 %))))]
      (writing path #(do (put " ") (put "")))
      (work (fn [record]
              (writing path #(do (put (str (second @next-at) (json/to-text record) "\n"))
                                 (.sync (.getFD file))
                                 (reset! next-at [(.length file)]))))))))

(defn raise-version
  "From 1 to 2: the only byte of a journal that is ever overwritten."
  [path]
  (writing path #(with-open [in (io/input-stream (io/file path))
                             file (RandomAccessFile. (io/file path) "rw")]
                   (let [start (String. (.readNBytes in 4096) "ISO-8859-1")]
                     (when-let [head (re-find #"\A[^}]*\"version\"\s*:\s*(?=1)" start)]
                       (doto file (.seek (count head)) (.write (int \2))))))))
