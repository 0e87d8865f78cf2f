//! What the boards in the program's folder say about the file that it wants.

use std::path::Path;

use lifebench_programs::DataFile;

use super::Clues;
use crate::detect::{
    conventions::{Cells, Frame},
    names,
    queue::Queue,
    samples::Sample,
};

/// Likelier than any convention of the list, and soon passed if it leads nowhere.
const AS_IN_A_SAMPLE: f64 = -1.0;
const FOR_EACH_LATER_SAMPLE: f64 = 0.5;
const MOST_SAMPLES: usize = 4;
/// Most programs take any name.
const FOR_ITS_EXTENSION: f64 = 1.0;
const FOR_ITS_OWN_NUMBERS: f64 = 2.0;
/// Most programs take any size, and a sample is too large or too small for the search.
const FOR_ITS_SIZE: f64 = 4.0;
const LARGEST_SIDE: usize = 1024;

impl Clues<'_> {
    pub(in crate::detect) fn learn_from_samples(&mut self, queue: &mut Queue) {
        let mut samples: Vec<(&DataFile, Sample)> = Vec::new();
        for file in &self.request.data_files {
            samples.extend(Sample::of(&file.text).map(|sample| (file, sample)));
        }
        let mentions =
            |file: &DataFile| names::is_mentioned(&file.name, &self.request.program_texts);
        samples.sort_by_cached_key(|(file, _)| !mentions(file));

        for (rank, (file, sample)) in samples.into_iter().take(MOST_SAMPLES).enumerate() {
            let rarity = AS_IN_A_SAMPLE + FOR_EACH_LATER_SAMPLE * rank as f64;
            let spelt = |extension| Cells::Sampled { spelling: sample.spelling.clone(), extension };
            queue.cells.offer(spelt(None), rarity);
            let extension = Path::new(&file.name).extension().and_then(|text| text.to_str());
            if let Some(extension) =
                extension.filter(|&text| text != "txt" && names::is_plain(text))
            {
                queue.cells.offer(spelt(Some(extension.to_owned())), rarity + FOR_ITS_EXTENSION);
            }
            for (header, added) in sample.headers().iter().zip([0.0, FOR_ITS_OWN_NUMBERS]) {
                queue.frames.offer(Frame::new(header, None, true), rarity + added);
            }
            if self.request.sizes.is_empty()
                && sample.size.rows().max(sample.size.columns()) <= LARGEST_SIDE
            {
                queue.sizes.offer(sample.size, rarity + FOR_ITS_SIZE);
            }
            for name in [names::for_any_size(&file.name, sample.size), file.name.clone()] {
                if names::is_plain(&file.name) && !self.input_names.contains(&name) {
                    self.input_names.push(name);
                }
            }
        }
    }
}
