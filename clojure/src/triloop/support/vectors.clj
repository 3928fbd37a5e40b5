(ns triloop.support.vectors
  "Embeddings, scaled to a length of one and kept as 32-bit floats.")

(defn unit [numbers]
  (let [exact (double-array numbers)
        length (Math/sqrt (areduce exact n sum 0.0 (+ sum (* (aget exact n) (aget exact n)))))
        divisor (if (zero? length) 1.0 length)
        scaled (float-array (alength exact))]
    (dotimes [n (alength exact)]
      (aset scaled n (float (/ (aget exact n) divisor))))
    scaled))

(defn similarity
  "The cosine, rounded so that the three agents rank alike."
  [^floats one ^floats other]
  (let [size (min (alength one) (alength other))]
    (loop [n 0
           sum 0.0]
      (if (< n size)
        (recur (inc n) (+ sum (* (aget one n) (aget other n))))
        (/ (Math/rint (* 1e6 sum)) 1e6)))))
