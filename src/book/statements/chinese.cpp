#include "book/evidence.h"
#include "book/statements/language.h"

namespace seeit {
namespace {

// Greetings, thanks, "by the way" and "remember".
std::string_view without_chinese_lead_in(std::string_view sentence) {
  static const Regex lead_in(
      R"((?x) ^(?: [^\p{L}\p{N}]+ | 你好[呀啊]? | 您好 | 嗨 | 哈[喽啰] | 大家好 | [早晚]上好 | 谢谢你? | 多谢 | 对了 | 另外 | 还有(?=[，,]) | 其实 | 不好意思
      | 顺便[说提]一?[下句] | [嗯哦噢啊哎唉哇嘿]+ | 好的 | 那(?=[，,我]) | [跟和]你说一?[下声]? | 告诉你一?[下声]? | 提醒你?一下
      | (?:请你?|麻烦你?)?(?:帮我)?(?:记住|记一?下|记着|记好|记得(?=[，,：:我])|别忘了|不要忘了|备注一下)了? )+)");
  const std::vector<std::string_view> found = lead_in.matches(sentence);
  return found.empty() ? sentence : sentence.substr(found[0].size());
}

// A question word stands where its answer would, so it may be anywhere in the sentence.
bool asks_in_chinese(std::string_view sentence) {
  static const Regex question(
      R"((?x) 吗 | [呢么嘛吧][^\p{L}]*$ | 什么(?!都|也) | 怎[么样] | 如何 | 为[啥何] | 啥(?!都|也) | 咋 | 哪(?!都|也) | 谁(?!都|也) | 多少
      | (?<![好十这那前])(?<!我有)几(?!乎|年前|天前) | (?<![很好许最])多[高大远久长重深] | 是否 | 是不是 | 有没有 | 能不能 | 能否 | 可不可以 | 会不会 | 要不要 | 好不好 | 对不对 | 行不行)");
  static const Regex request(
      R"((?x) ^(?: 请 | 帮 | 麻烦 | 给 | 替我 | 告诉 | 教我 | 陪我 | 让我 | 容我 | 跟我 | 和我 | 咱们 | 我们来 | 把 | 别(?![墅人]) | 不要 | 不用 | 再 | 重新 | 继续 | 接着 | 换 | [少多]?用(?![户了的]) | 尽量 | 仔细 | 简[述要] | 求
      | 写(?!字楼) | 讲 | 说(?!明书) | 列 | 举 | 编 | 画 | 唱 | 来[一个点首段] | 出[一几个道] | 做[一个] | 起[一个] | 想[一几个] | 算[一算] | 查[一查] | 找[一几个] | 等[一等我] | 稍等 | 停(?![车电水])
      | 翻译 | 解释 | 介绍 | 总结 | 概括 | 推荐 | 描述 | 分析 | 比较 | 计算 | 生成 | 设计(?![部师图]) | 修改 | 检查 | 润色 | 改[一成得写短] | 简单 | 详细 | 假[装设如] | 扮演 | 随便 | 如果
      | 我(?:只是|就是|还)?(?:想|要|希望|需要)(?:[让请叫]?你|问|请教|知道|了解|听|咨询|聊|要[一个几]|帮[助忙]|一[些点个].{0,4}(?:建议|帮助|主意)) ) | 帮我|给我[讲写说推]|告诉我
      | ^[为以按根][^我了是]*[写编画做计成]一[个篇首段份] | 这段[话文代] | (?:上面|下面|以上|以下)的?(?:内容|文[字本章]|句子|代码))");
  return has(sentence, question) || has(sentence, request);
}

// Counts the characters that are neither fillers nor the stuff of small talk.
std::size_t count_telling_characters(std::string_view sentence) {
  static const Regex small_talk(
      R"((?x) 不好意思 | 对不起 | 抱歉 | 没关系 | 没事 | 客气 | 辛苦 | 感谢 | 谢 | 再见 | 拜 | [早晚午]安 | [早晚]上 | [上下中]午 | [今明改]天 | 下次 | 回头 | 以后 | 待会 | 好久
      | 高兴 | 认识 | 开心 | 愉快 | 满意 | 有意思 | 意思 | 有趣 | 好笑 | 厉害 | 不错 | 完美 | 有用 | 帮助 | 帮了大忙 | 帮 | 道理 | 原来 | 如此 | 这样 | 那样 | 确实 | 的确 | 当然 | 可以 | 同意 | 赞同
      | 明白 | 知道 | 了解 | 理解 | 清楚 | 确定 | 糊涂 | 觉得 | 感觉 | 好像 | 似乎 | 可能 | 应该 | 考虑 | 思考 | 琢磨 | 收到 | 问题 | 疑问 | 回答 | 答案 | 回复 | 解释 | 事儿? | 东西 | 主意 | 办法
      | 测试 | 玩笑 | 笑死 | 算了 | 随便 | 无所谓 | 一下 | 一点 | 有点 | 一会 | 非常 | 特别 | 已经 | 刚才 | 现在 | 暂时 | 还是 | 不过 | 但是 | 起来 | 时间 | 速度 | 奇怪 | 复杂 | 学[到点] | 长知识
      | 请教 | 准备 | 开始 | 从头 | 认为 | 完全 | 赞成 | 看法 | 话题 | 无聊
      | [我们你您它这那个些的地得了着过啊呀吧呢啦哦嗯哈嘿哇是不没有也都就还又再很太真挺更最好对错行棒快慢懂想说问看听讲聊见来去到在和跟给把先要会能多少一点儿样么当等试搞弄打嘞咯哒啥]
      | [^\p{L}\p{N}])");
  std::size_t count = 0;
  small_talk.split(sentence, [&](std::string_view piece, bool matched) {
    if (matched) return;
    // A word in Latin letters, or a number, says as much as two characters do.
    for (const std::string_view word : words_of(piece))
      count += static_cast<unsigned char>(word[0]) < 0x80 ? 2 : 1;
  });
  return count;
}

bool states_a_fact_in_chinese(std::string_view whole, bool /*follows_a_statement*/) {
  static const Regex gives_a_name(R"(^(?:你?(?:可以|就|以后|请|直接|大家都|朋友都)*(?:叫|喊|称呼)我)\p{L})");
  static const Regex remark(
      R"([你您]|^[这那](?![^，,]*(?:我\p{L}*的|\d))(?:[个样么也就还是可不真太很下次倒]|回答|说法)|^(?:真|太(?![原阳太平湖])|好[^像]?[了的]|挺|还[挺不行是]|听起来|看起来|原来|祝))");
  static const Regex first_person(R"(^\p{L}{0,3}我)");
  const std::string_view sentence = without_chinese_lead_in(whole);
  if (has(sentence, gives_a_name)) return true;
  if (asks_in_chinese(sentence) || has(sentence, remark)) return false;
  return count_telling_characters(sentence) >= (has(sentence, first_person) ? 2 : 4);
}

std::string_view chinese_clause_before_question(std::string_view question) {
  const std::string_view clause = question.substr(0, question.rfind("，"));
  return clause.size() < question.size() && without_chinese_lead_in(clause).starts_with("我") ? clause : "";
}

}  // namespace

// Chinese is told by its script, so it needs no markers.
const Language& chinese() {
  static const std::set<std::string> no_markers;
  static const Language language{no_markers, "", nullptr, states_a_fact_in_chinese,
                                 chinese_clause_before_question};
  return language;
}

}  // namespace seeit
